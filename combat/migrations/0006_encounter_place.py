import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0005_homebrew_rule"),
        ("places", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="place",
            field=models.ForeignKey(
                blank=True,
                help_text="Its map.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="encounters",
                to="places.place",
            ),
        ),
    ]
