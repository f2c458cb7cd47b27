use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null_mut;

use libsqlite3_sys as sqlite;

struct Database(*mut sqlite::sqlite3);

unsafe extern "C" fn add_row(
    rows: *mut c_void,
    count: c_int,
    values: *mut *mut c_char,
    _: *mut *mut c_char,
) -> c_int {
    unsafe {
        let values = std::slice::from_raw_parts(values, count as usize);
        let texts: Vec<_> = values.iter().map(|&value| CStr::from_ptr(value).to_str().unwrap()).collect();
        (*rows.cast::<Vec<String>>()).push(texts.join("|"));
    }
    0
}

impl Database {
    fn open(path: &str) -> Self {
        let (path, mut handle) = (CString::new(path).unwrap(), null_mut());
        assert_eq!(unsafe { sqlite::sqlite3_open(path.as_ptr(), &mut handle) }, sqlite::SQLITE_OK);
        Self(handle)
    }

    /// The rows, or the error message.
    fn run(&self, sql: &str) -> String {
        let (sql, mut rows) = (CString::new(sql).unwrap(), Vec::<String>::new());
        unsafe {
            match sqlite::sqlite3_exec(
                self.0,
                sql.as_ptr(),
                Some(add_row),
                (&raw mut rows).cast(),
                null_mut(),
            ) {
                sqlite::SQLITE_OK => rows.join("\n"),
                _ => CStr::from_ptr(sqlite::sqlite3_errmsg(self.0)).to_str().unwrap().into(),
            }
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        unsafe { sqlite::sqlite3_close(self.0) };
    }
}

#[test]
fn a_file_keeps_what_was_committed() {
    let path = format!("{}/test-{}.db", env!("OUT_DIR"), std::process::id());
    let filling = "
        PRAGMA journal_mode = WAL;
        CREATE TABLE t(id INTEGER PRIMARY KEY, kind, value, name UNIQUE);
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)
            INSERT INTO t SELECT i, i % 5, i * 7919 % 10007, printf('row %08x', i * 31) FROM n;
        CREATE INDEX by_value ON t(value);
        DELETE FROM t WHERE id % 3 = 0;
        BEGIN; UPDATE t SET value = 0; ROLLBACK;
        VACUUM;";
    assert_eq!(Database::open(&path).run(filling), "wal");

    let database = Database::open(&path);
    let values = |kind| (1..=30000i64).filter(move |i| i % 3 != 0 && i % 5 == kind).map(|i| i * 7919 % 10007);
    let sums: Vec<_> =
        (0..5).map(|kind| format!("{}|{}", values(kind).count(), values(kind).sum::<i64>())).collect();
    assert_eq!(
        database.run("SELECT count(*), sum(value) FROM t GROUP BY kind ORDER BY kind"),
        sums.join("\n")
    );
    let joined = (0..5).flat_map(values).filter(|value| value % 3 != 0).count();
    assert_eq!(database.run("SELECT count(*) FROM t a JOIN t b ON b.id = a.value"), joined.to_string());
    assert_eq!(
        database.run("INSERT INTO t(name) VALUES ('row 0000001f')"),
        "UNIQUE constraint failed: t.name"
    );
    assert_eq!(database.run("PRAGMA integrity_check"), "ok");
    drop(database);
    std::fs::remove_file(path).unwrap();
}

#[test]
fn functions_windows_and_extensions() {
    let database = Database::open(":memory:");
    let cases = [
        ("SELECT round(2.0 / 3, 6), 1e100, 9223372036854775807 + 1 > 0", "0.666667|1.0e+100|1"),
        (
            "SELECT date('2024-02-28', '+2 days'), json_extract('{\"a\": [1, {\"b\": 7}]}', '$.a[1].b')",
            "2024-03-01|7",
        ),
        (
            "SELECT sum(column1) OVER (ORDER BY column1 ROWS 1 PRECEDING) FROM (VALUES (4), (1), (2))",
            "1\n3\n6",
        ),
        (
            "CREATE VIRTUAL TABLE f USING fts5(text, tokenize = porter);
             INSERT INTO f VALUES ('compilers compile'), ('linkers link');
             SELECT highlight(f, 0, '[', ']') FROM f WHERE f MATCH 'linking'",
            "linkers [link]",
        ),
        (
            "CREATE VIRTUAL TABLE r USING rtree(id, low, high);
             INSERT INTO r VALUES (1, 0, 1.5), (2, 1, 3), (3, 4, 5);
             SELECT id FROM r WHERE low <= 2 AND high >= 2",
            "2",
        ),
    ];
    for (sql, rows) in cases {
        assert_eq!(database.run(sql), rows, "{sql}");
    }
}
