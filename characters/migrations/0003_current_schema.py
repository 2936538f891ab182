from django.db import migrations, models

from campaigns.models.base import current_schema

FIELD: "models.Field[int, int]" = models.PositiveSmallIntegerField(default=current_schema, editable=False)
ALTERED = [migrations.AlterField(model, "schema", FIELD) for model in ("character",)]


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_the_bin")]

    # A default is not kept in the database, yet SQLite would copy each table for it.
    operations = [migrations.SeparateDatabaseAndState(state_operations=ALTERED)]
