import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaigns


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0023_outages_and_chat_size"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="loottag",
            options={"verbose_name": "Loot Tag"},
        ),
        migrations.AlterModelOptions(
            name="membership",
            options={"verbose_name": "member"},
        ),
        migrations.AlterModelOptions(
            name="user",
            options={"verbose_name": "person", "verbose_name_plural": "people"},
        ),
        migrations.AlterField(
            model_name="campaign",
            name="system",
            field=models.CharField(
                choices=campaigns.models.campaigns.system_choices,
                default="easyplay",
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
                verbose_name="person",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_guest",
            field=models.BooleanField(
                default=False, help_text="Joined by an invite, and has no password.", verbose_name="guest"
            ),
        ),
    ]
