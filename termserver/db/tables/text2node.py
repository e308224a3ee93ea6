"""What a client needs to run a Text2Node model: plain little-endian numbers, never a pickle."""

from sqlalchemy import Index, LargeBinary, Text

from termserver.db.tables.base import model_table, required

text2node_weight = model_table(
    "text2node_weight",
    required("name", Text),
    required("numbers", LargeBinary, comment="32-bit floats, in row-major order."),
)

text2node_input = model_table(
    "text2node_input",
    required(
        "key", Text(collation="C"), comment="A word, a space and a subword, or a space: any other word."
    ),
    required("numbers", LargeBinary, comment="16-bit floats."),
    Index(None, "key", postgresql_using="hash"),
)
