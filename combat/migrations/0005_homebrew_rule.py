from django.apps.registry import Apps
from django.db import migrations, models


def rename_permissions(apps: Apps, editor: object) -> None:
    """Django renames a model's content type, but would leave staff with permissions of the old name."""
    permissions = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="combat")
    for action in ("add", "change", "delete", "view"):
        permissions.filter(codename=f"{action}_brew").update(codename=f"{action}_homebrewrule")


class Migration(migrations.Migration):
    dependencies = [("auth", "0012_alter_user_first_name_max_length"), ("combat", "0004_current_schema")]

    operations = [
        migrations.AlterModelTable("brew", "combat_brew"),
        migrations.RenameModel("Brew", "HomebrewRule"),
        migrations.AlterModelOptions("homebrewrule", {}),
        migrations.AlterField(
            "homebrewrule",
            "campaign",
            models.ForeignKey("campaigns.campaign", models.CASCADE, related_name="homebrew_rules"),
        ),
        migrations.RunPython(rename_permissions),
    ]
