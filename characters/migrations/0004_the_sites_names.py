from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_current_schema"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="character",
            options={"verbose_name": "hero", "verbose_name_plural": "heroes"},
        ),
    ]
