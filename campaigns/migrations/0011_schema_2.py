from django.db import migrations

from campaigns.upgrades import upgrade_database


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_current_schema"),
        ("characters", "0003_current_schema"),
        ("combat", "0004_current_schema"),
        ("journal", "0004_current_schema"),
    ]

    operations = [migrations.RunPython(lambda apps, editor: upgrade_database(apps, to=2))]
