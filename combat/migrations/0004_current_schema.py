from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0003_the_bin"),
    ]

    operations = [
        migrations.AlterField(
            model_name="beast",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="brew",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="combatant",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
        migrations.AlterField(
            model_name="savedencounter",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
    ]
