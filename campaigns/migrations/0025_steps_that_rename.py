from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0024_the_sites_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="renames",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("renames", True)), fields=["campaign", "id"], name="steps_that_rename"
            ),
        ),
    ]
