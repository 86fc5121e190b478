"""Mentions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "mentions",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("source_id", sa.Uuid(), nullable=True),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("external_id", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("is_backlog", sa.Boolean(), nullable=False),
        sa.Column("sentiment", sa.String(32), nullable=False),
        sa.Column("model_sentiment", sa.String(32), nullable=False),
        sa.Column("alert_priority", sa.String(32), nullable=True),
        sa.Column("suggested_response", sa.Text(), nullable=True),
        sa.Column("citations", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("reviewed_by", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_mentions_source_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mentions")),
        sa.UniqueConstraint(
            "platform", "external_id", name=op.f("uq_mentions_platform_external_id")
        ),
    )
    op.create_index(
        op.f("ix_mentions_published_at_id"), "mentions", ["published_at", "id"], unique=False
    )
    op.create_index(op.f("ix_mentions_source_id"), "mentions", ["source_id"], unique=False)
