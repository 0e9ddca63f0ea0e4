from allauth.account import views as allauth
from django.urls import URLPattern, URLResolver, include, path, re_path

from rules.views.accounts import administration, entrance, groups, invitations, members, yours

# django-allauth's own routes, without those of the features that are off.
password_pages = [
    path("change/", allauth.password_change, name="account_change_password"),
    path("set/", allauth.password_set, name="account_set_password"),
    path("reset/", entrance.PasswordResetView.as_view(), name="account_reset_password"),
    path("reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-\w]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]
account_pages: list[URLPattern | URLResolver] = [
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", yours.details, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", allauth.confirm_email, name="account_confirm_email"
    ),
    path("password/", include(password_pages)),
]
group_pages = [
    path("", groups.page, name="group"),
    path("edit/", groups.edit, name="group-edit"),
    path("leave/", members.leave, name="group-leave"),
    path("members/<number:number>/", members.role, name="member-role"),
    path("members/<number:number>/remove/", members.remove, name="member-remove"),
    path("invite/", invitations.invite, name="group-invite"),
    path("invite/<number:number>/cancel/", invitations.revoke, name="invitation-revoke"),
    path("owner/", administration.owner, name="group-owner"),
]
urlpatterns = [
    path("accounts/", include(account_pages)),
    path("setup/<name:token>/", entrance.setup, name="setup"),
    path("you/", yours.home, name="yours"),
    path("you/data/", yours.download, name="your-data"),
    path("you/delete/", yours.delete, name="account-delete"),
    path("new/group/", groups.new, name="group-new"),
    path("groups/<name:slug>/", include(group_pages)),
    path("join/<name:token>/", invitations.join, name="join"),
    path("site/people/", administration.people, name="site-people"),
    path("site/people/<number:number>/", administration.reset_link, name="site-reset-link"),
    path("site/people/<number:number>/appoint/", administration.appoint, name="site-appoint"),
    path("site/people/<number:number>/dismiss/", administration.dismiss, name="site-dismiss"),
    path("site/games/", administration.games, name="site-games"),
    path("site/games/<name:game>/", administration.curator, name="site-curator"),
]
