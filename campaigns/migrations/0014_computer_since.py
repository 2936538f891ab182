from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_computer"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="computer_since",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
