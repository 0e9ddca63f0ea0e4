from django.urls import include, path

from rules.views.moderation import acting, desks, reporting

ON, OFF = {"on": True}, {"on": False}

reporting_pages = [
    path("", reporting.new, name="report-new"),
    path("copyright/", reporting.claim, name="report-copyright"),
    path("sent/", reporting.sent, name="report-sent"),
]
acts = [
    path("thread/<name:key>/lock/", acting.lock, ON, name="moderate-lock"),
    path("thread/<name:key>/unlock/", acting.lock, OFF, name="moderate-unlock"),
    path("<name:kind>/<name:key>/hide/", acting.hide, ON, name="moderate-hide"),
    path("<name:kind>/<name:key>/show/", acting.hide, OFF, name="moderate-show"),
]
group_pages = [
    path("", desks.waiting, name="group-moderation"),
    path("log/", desks.log, name="group-moderation-log"),
    path("block/<number:number>/", acting.block, ON, name="group-block"),
    path("unblock/<number:number>/", acting.block, OFF, name="group-unblock"),
]
site_pages = [
    path("moderation/", desks.waiting, name="site-moderation"),
    path("moderation/log/", desks.log, name="site-moderation-log"),
    path("people/<number:number>/suspend/", acting.suspend, ON, name="site-suspend"),
    path("people/<number:number>/reinstate/", acting.suspend, OFF, name="site-reinstate"),
]
urlpatterns = [
    path("report/<name:kind>/<name:key>/", include(reporting_pages)),
    path("reports/<number:number>/", desks.report, name="report"),
    path("moderate/", include(acts)),
    path("groups/<name:slug>/moderation/", include(group_pages)),
    path("site/", include(site_pages)),
]
