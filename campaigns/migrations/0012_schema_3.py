from django.db import migrations

from campaigns.upgrades import upgrade_database


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_schema_2"), ("combat", "0006_encounter_place")]

    operations = [migrations.RunPython(lambda apps, editor: upgrade_database(apps, to=3))]
