import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.models.joining


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_journal_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="invite",
            name="asks_first",
            field=models.BooleanField(
                default=False,
                help_text="Whoever opens it waits for a Guide’s yes. Set when a member is removed.",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="first_password",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="user",
            name="guest_session_hash",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="user",
            name="namesake",
            field=models.PositiveIntegerField(default=1, editable=False),
        ),
        migrations.CreateModel(
            name="JoinRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("code", models.CharField(default=campaigns.models.joining.new_code, max_length=4)),
                (
                    "answer",
                    models.CharField(blank=True, choices=[("yes", "Yes"), ("no", "No")], max_length=3),
                ),
                ("expires", models.DateTimeField(default=campaigns.models.joining.in_a_month)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="join_requests",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "invite",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.invite"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
