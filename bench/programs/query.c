/* Fills, indexes, joins and updates tables in memory. */
#include <sqlite3.h>
#include <stdio.h>

static int show(void *unused, int count, char **values, char **names) {
    (void)unused, (void)names;
    for (int i = 0; i < count; i++) puts(values[i]);
    return 0;
}

int main(void) {
    sqlite3 *database;
    sqlite3_open(":memory:", &database);
    return sqlite3_exec(database,
                        "create table item(id integer primary key, kind, name);"
                        "with recursive n(i) as (select 1 union all select i + 1 from n limit 250000)"
                        "  insert into item select i, i * 7919 % 1000, printf('%x', i * 2654435761 % 999983) from n;"
                        "create index by_name on item(name);"
                        "update item set name = name || kind where id % 3 = 0;"
                        "select count(*), sum(a.kind) from item a join item b on a.name = b.name;"
                        "select kind, count(distinct name) from item where name like '%a%' group by kind limit 5;",
                        show, NULL, NULL);
}
