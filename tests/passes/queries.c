/* Gives SQLite some work that is the same in every run. */
#include <sqlite3.h>
#include <stdio.h>

static int print_row(void *payload, int count, char **values, char **names) {
    (void)payload, (void)names;
    for (int index = 0; index < count; index++) printf("%s%c", values[index], index + 1 < count ? ' ' : '\n');
    return 0;
}

int main(void) {
    sqlite3 *database;
    const char *work = "CREATE TABLE t(n INTEGER PRIMARY KEY, name TEXT); CREATE INDEX by_name ON t(name);"
                       "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 5000)"
                       "  INSERT INTO t SELECT n, printf('%x', n * 7919 % 1000) FROM c;"
                       "DELETE FROM t WHERE n % 5 = 0;"
                       "SELECT count(*), count(DISTINCT name), sum(n) FROM t;";
    return sqlite3_open(":memory:", &database) || sqlite3_exec(database, work, print_row, NULL, NULL) ||
           sqlite3_close(database);
}
