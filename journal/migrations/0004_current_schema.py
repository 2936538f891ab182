from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_hidden_text"),
    ]

    operations = [
        migrations.AlterField(
            model_name="journalpage",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="night",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="version",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
    ]
