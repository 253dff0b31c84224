"""The links that install the bot, and the portal settings that they depend on."""

import discord
from discord.app_commands import AppInstallationType

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def server_link(application_id: int) -> str:
    """The link that adds the bot and its commands to a server."""
    link = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
    return f"{link}&integration_type=0"


def account_link(application_id: int) -> str:
    """The link that adds the commands to one person's account, for use anywhere."""
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def supported(application: discord.AppInfo, anywhere: bool) -> AppInstallationType:
    """The installs to name for a command. Discord refuses one that the app has not turned on."""
    user = application.user_integration_config is not None
    guild = application.guild_integration_config is not None or not user
    return AppInstallationType(guild=guild, user=user and (anywhere or not guild))


def cures(application: discord.AppInfo) -> list[str]:
    """What to change in the developer portal: a sentence for each setting that is wrong."""
    found = []
    server = application.guild_integration_config
    if server is None or application.user_integration_config is None:
        found.append("Under Installation, tick both Guild Install and User Install.")
    # With no default settings there is no Add App button, and the printed link is the only way in.
    defaults = server.oauth2_install_params if server else None
    if defaults and "bot" not in defaults.scopes:
        found.append(
            "Under Installation, add the scope bot to Guild Install, or Add App will bring the "
            "commands without the bot, and GMs will get no DMs."
        )
    if defaults and not defaults.permissions.administrator:
        missing = [name for name, lacks in PERMISSIONS & ~defaults.permissions if lacks]
        # discord.py's name for View Channels is the older Read Messages.
        names = [x.replace("read_messages", "view_channels").replace("_", " ") for x in missing]
        if names:
            listed = ", ".join(names).title()
            found.append(f"Under Installation, give Guild Install the permissions {listed}.")
    if application.bot_require_code_grant:
        found.append("Under Bot, turn off Requires OAuth2 Code Grant, or no link will add the bot.")
    if application.interactions_endpoint_url:
        found.append(
            "Under General Information, clear the Interactions Endpoint URL, or no command will "
            "reach the bot."
        )
    if application.bot_public and not application.privacy_policy_url:
        found.append(
            "Under General Information, give a Privacy Policy URL, which Discord asks of an app "
            "that anyone can add. The text is ready in docs/privacy.md."
        )
    return found
