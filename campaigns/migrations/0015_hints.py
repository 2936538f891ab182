from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0014_computer_since")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="coached",
            field=models.BooleanField(editable=False, null=True, default=False),  # for those already here
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user", name="hints_seen", field=models.JSONField(default=list, editable=False)
        ),
    ]
