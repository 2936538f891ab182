from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_the_bin"),
    ]

    operations = [
        migrations.AlterField(
            model_name="character",
            name="schema",
            field=models.PositiveSmallIntegerField(
                default=campaigns.models.base.current_schema, editable=False
            ),
        ),
    ]
