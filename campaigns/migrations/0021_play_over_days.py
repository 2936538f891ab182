from typing import Any

from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("campaigns.Membership").objects
    members.filter(auto_roll=True).update(standing_answers={"routine": "plain"})
    if schema_editor.connection.vendor == "postgresql":  # it alters no table whose rows wait to be checked
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0020_channel_held"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="attended",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="patience",
            field=models.PositiveIntegerField(
                choices=[
                    (0, "Never"),
                    (3, "After 3 minutes"),
                    (10, "After 10 minutes"),
                    (60, "After an hour"),
                    (240, "After 4 hours"),
                    (720, "After 12 hours"),
                    (1440, "After a day"),
                    (2880, "After 2 days"),
                    (5760, "After 4 days"),
                    (10080, "After a week"),
                ],
                default=0,
                verbose_name="the computer answers for whoever is absent",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="plays_for_absent",
            field=models.BooleanField(
                default=False,
                help_text="That one turn, with no consumables. You can undo it.",
                verbose_name="it plays their turn too",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="absent",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="standing_answers",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="wait",
            name="deadline",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="wait",
            name="tried",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.RunPython(carry_over),
        migrations.RemoveField(
            model_name="membership",
            name="auto_roll",
        ),
    ]
