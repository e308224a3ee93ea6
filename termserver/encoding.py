"""Writes the vectors of a table's phrases into that table."""

from dataclasses import dataclass

from psycopg import sql

from termserver.db.address import Connection
from termserver.db.failures import translated
from termserver.db.pool import Pool
from termserver.db.tables import metadata
from termserver.errors import InputError, NotFoundError
from termserver.models.live import LiveModel

BATCH_PHRASES = 1000
MAX_NAME_BYTES = 63  # PostgreSQL cuts a longer name short.
# The comment on the columns that are written, by which a later run knows that it may write over them.
MARK = "Written by termserver encode."


@dataclass(frozen=True)
class Encoded:
    table: str
    embedding_column: str
    model_id_column: str
    model_id: int
    rows: int
    rows_without_vector: int


def encode_table(pool: Pool, model: LiveModel, table: str, column: str, into: str) -> Encoded:
    """In one transaction, during which the table's writers wait."""
    id_column = "model_id" if into == "embedding" else f"{into}_model_id"
    if not into or len(id_column.encode()) > MAX_NAME_BYTES or column in (into, id_column):
        raise InputError(f"{into!r} cannot name the new column. Choose a short, new name with --into.")
    model.embed(pool, [""])  # Refuses a model that has no vectors for phrases.

    with translated(), pool.address.connect(pool.progress) as connection, connection.transaction():
        target = _Table(connection, table)
        source = target.find_column(column)
        outputs = {into: _vector_type(connection, model), id_column: "integer"}
        for name in outputs:
            target.require_free(name)
        _encode_distinct(connection, pool, model, target.name, source)
        for name, type_name in outputs.items():
            target.prepare(name, type_name)
        statement = sql.SQL("""
            with updated as (
                update {table} as target
                set {id} = {model_id},
                    {into} = (select e.embedding::{type} from pg_temp.termserver_encoded e
                              where e.phrase = target.{source}::text collate "C")
                returning {into} as embedding
            )
            select count(*), count(*) - count(embedding) from updated
        """).format(
            table=target.name,
            id=sql.Identifier(id_column),
            model_id=model.id,
            into=sql.Identifier(into),
            type=sql.SQL(outputs[into]),
            source=source,
        )
        return Encoded(table, into, id_column, model.id, *connection.execute(statement).fetchall()[0])


class _Table:
    """A user's table, locked against other writers."""

    def __init__(self, connection: Connection, name: str) -> None:
        query = """
            select oid, oid::regclass::text, root.identity
            from pg_class, pg_identify_object(tableoid, coalesce(pg_partition_root(oid), oid), 0) as root
            where oid = coalesce(to_regclass(%(name)s), to_regclass(quote_ident(%(name)s)))
              and relkind in ('r', 'p')
        """
        if not (found := connection.execute(query, {"name": name}).fetchone()):
            raise NotFoundError(f"There is no table {name!r}. Name it as in SQL, such as staging.codes.")
        oid, self._label, qualified_name = found
        if qualified_name in metadata.tables:
            raise InputError(f"{name} is one of termserver's own tables. Name one of yours.")
        self._connection, self.name = connection, sql.SQL(self._label)  # PostgreSQL has quoted it.
        self._run("lock table {table} in share row exclusive mode")
        query = """
            select attname, format_type(atttypid, atttypmod), col_description(attrelid, attnum)
            from pg_attribute where attrelid = %s and attnum > 0 and not attisdropped order by attnum
        """
        columns = connection.execute(query, [oid]).fetchall()
        self._types = {column: type_name for column, type_name, _ in columns}
        self._marked = {column for column, _, comment in columns if comment == MARK}

    def find_column(self, name: str) -> sql.Identifier:
        for spelling in (name, name.lower()):
            if spelling in self._types:
                return sql.Identifier(spelling)
        raise NotFoundError(f"{self._label} has no column {name!r}. It has: {', '.join(self._types)}.")

    def require_free(self, column: str) -> None:
        is_foreign = column in self._types and column not in self._marked
        if is_foreign and self._run("select from {table} where {column} is not null limit 1", column):
            raise InputError(
                f"{self._label} has data of its own in the column {column}. Choose another name with --into."
            )

    def prepare(self, column: str, type_name: str) -> None:
        if column not in self._types:
            self._run(f"alter table {{table}} add {{column}} {type_name}", column)
        elif self._types[column] != type_name:
            self._run(f"alter table {{table}} alter {{column}} type {type_name} using null", column)
        if column not in self._marked:
            self._run(f"comment on column {{table}}.{{column}} is '{MARK}'", column)

    def _run(self, statement: str, column: str = "") -> int:
        composed = sql.SQL(statement).format(table=self.name, column=sql.Identifier(column))
        return self._connection.execute(composed).rowcount


def _vector_type(connection: Connection, model: LiveModel) -> str:
    """That of the stored vectors, such as halfvec(128), so that a join with them can use their index."""
    query = """
        select format_type(atttypid, atttypmod)
        from termserver._space(termserver._live_model(%s)) as space
        join pg_attribute on attrelid = ('termserver.' || space.name || '_embedding')::regclass
        where attname = 'embedding'
    """
    return str(connection.execute(query, [model.id]).fetchall()[0][0])


def _encode_distinct(
    connection: Connection, pool: Pool, model: LiveModel, table: sql.SQL, column: sql.Identifier
) -> None:
    connection.execute('create temporary table termserver_encoded (phrase text collate "C", embedding text)')
    distinct = sql.SQL('select distinct {}::text collate "C" from {}').format(column, table)
    with connection.cursor("phrases") as phrases, pool.progress.step("Encoding phrases") as advance:
        phrases.execute(distinct)
        while batch := [phrase for (phrase,) in phrases.fetchmany(BATCH_PHRASES)]:
            with connection.cursor().copy("copy pg_temp.termserver_encoded from stdin") as copy:
                for row in zip(batch, model.embed(pool, batch), strict=True):
                    copy.write_row(row)
            advance(len(batch))
    connection.execute("create index on pg_temp.termserver_encoded using hash (phrase)")
    connection.execute("analyze pg_temp.termserver_encoded")
