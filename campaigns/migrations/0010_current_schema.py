from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_count_edits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="waitingcommand",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
    ]
