import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0018_pointing"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="chat_read",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.CreateModel(
            name="ChatLine",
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
                ("guided", models.BooleanField(default=False, verbose_name="written by a Guide")),
                ("voice", models.CharField(blank=True, max_length=60)),
                (
                    "emblem",
                    models.CharField(
                        blank=True,
                        max_length=20,
                        validators=[django.core.validators.RegexValidator("^[\\w-]+\\Z")],
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        blank=True,
                        max_length=8,
                        validators=[django.core.validators.RegexValidator("^(foe|tone-[0-9])\\Z")],
                    ),
                ),
                (
                    "portrait",
                    models.CharField(
                        blank=True,
                        max_length=32,
                        validators=[django.core.validators.RegexValidator("^[0-9a-f]{32}\\Z")],
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("said", "Said"), ("acted", "Acted"), ("rolled", "Rolled")],
                        default="said",
                        max_length=6,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("folded", models.TextField(blank=True, editable=False)),
                ("events", models.JSONField(blank=True, default=list)),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("edited", models.BooleanField(default=False)),
                ("edited_by_guide", models.BooleanField(default=False)),
                ("deleted", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="whispered to",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "-id"], name="lines_in_order"),
                    models.Index(fields=["campaign", "changed"], name="lines_by_change"),
                ],
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="each_line_once")],
            },
        ),
    ]
