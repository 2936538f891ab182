import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0011_schema_2"),
    ]

    operations = [
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "schema",
                    models.PositiveSmallIntegerField(
                        default=campaigns.models.base.current_schema, editable=False
                    ),
                ),
                (
                    "deleted",
                    models.DateTimeField(blank=True, help_text="It can be restored for 30 days.", null=True),
                ),
                (
                    "key",
                    models.CharField(
                        default=campaigns.models.base.new_key,
                        editable=False,
                        max_length=32,
                        validators=[django.core.validators.RegexValidator("^\\w+$")],
                    ),
                ),
                ("state", models.JSONField(blank=True, default=dict, help_text="What differs by system.")),
                ("name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[("prepared", "Prepared"), ("visited", "Visited"), ("deleted", "Deleted")],
                        default="prepared",
                        max_length=8,
                    ),
                ),
                (
                    "lasting",
                    models.BooleanField(default=True, help_text="Else it is the map of one encounter."),
                ),
                ("notes", models.TextField(blank=True, max_length=20000, verbose_name="Guide’s notes")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resident",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "schema",
                    models.PositiveSmallIntegerField(
                        default=campaigns.models.base.current_schema, editable=False
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=campaigns.models.base.new_key,
                        editable=False,
                        max_length=32,
                        validators=[django.core.validators.RegexValidator("^\\w+$")],
                    ),
                ),
                ("state", models.JSONField(blank=True, default=dict, help_text="What differs by system.")),
                ("name", models.CharField(max_length=60)),
                ("status", models.CharField(default="up", max_length=12)),
                ("hp", models.SmallIntegerField(verbose_name="HP")),
                ("hidden", models.BooleanField(default=False)),
                ("order", models.PositiveIntegerField(default=0)),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="residents",
                        to="places.place",
                    ),
                ),
            ],
            options={"verbose_name": "foe in a place", "verbose_name_plural": "foes in places"},
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="each_place_once"),
        ),
        migrations.AddConstraint(
            model_name="resident",
            constraint=models.UniqueConstraint(fields=("place", "key"), name="each_resident_once"),
        ),
    ]
