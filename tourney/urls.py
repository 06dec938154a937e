from allauth.account import views as allauth
from django.urls import URLPattern, URLResolver, include, path

from tourney.views import accounts, imports, player, public, site, standings
from tourney.views.desk import day, maps, players, records, results, settings

desk = [
    path("", day.home, name="home"),
    path("start/", day.start, name="start"),
    path("rounds/<int:number>/", day.home, name="round"),
    path("rounds/<int:number>/pair/", day.pair, name="pair"),
    path("rounds/add/", day.add_round, name="add_round"),
    path("pairings/<int:pk>/cancel/", day.cancel, name="cancel"),
    path("pairings/<int:pk>/clock/", day.change_clock, name="clock"),
    path("finish/", day.finish, name="finish"),
    path("reopen/", day.reopen, name="reopen"),
    path("games/<int:pk>/", results.edit, name="result"),
    path("games/<int:pk>/quick/", results.quick, name="quick_result"),
    path("players/", players.index, name="players"),
    path("players/add/", players.add, name="add_player"),
    path("players/<int:entry>/", players.edit, name="player"),
    path("players/<int:entry>/active/", players.set_active, name="set_active"),
    path("players/<int:entry>/army/", players.army, name="army"),
    path("players/<int:entry>/link/", players.reissue_link, name="reissue_link"),
    path("players/<int:entry>/remove/", players.remove, name="remove_player"),
    path("players/<int:entry>/byes/", players.book_bye, name="book_bye"),
    path("players/<int:entry>/byes/<int:number>/remove/", players.unbook_bye, name="unbook_bye"),
    path("maps/", maps.index, name="maps"),
    path("maps/<int:pk>/", maps.edit, name="map"),
    path("maps/<int:pk>/remove/", maps.remove, name="remove_map"),
    path("mail/", records.mails, name="outbox"),
    path("mail/resend/", records.resend_mail, name="resend_all"),
    path("mail/<int:pk>/", records.mail, name="mail"),
    path("mail/<int:pk>/resend/", records.resend_mail, name="resend"),
    path("log/", records.log, name="log"),
    path("checklist/", records.checklist, name="checklist"),
    path("report.trf", records.report, name="report"),
    path("settings/", settings.basics, name="settings"),
    path("settings/pairing/", settings.pairing, name="pairing"),
    path("settings/scoring/", settings.scoring, name="scoring"),
    path("settings/tie-breaks/", settings.tiebreaks, name="tiebreaks"),
    path("settings/tie-breaks/move/", settings.move_tiebreak, name="move_tiebreak"),
    path("settings/organisers/", settings.organisers, name="organisers"),
    path(
        "settings/organisers/<int:pk>/remove/", settings.remove_organiser, name="remove_organiser"
    ),
]

private = [
    path("", player.home, name="home"),
    path("army/", player.army, name="army"),
    path("withdraw/", player.withdraw, name="withdraw"),
]

event: list[URLPattern | URLResolver] = [
    path("", public.overview, name="event"),
    path("sign-up/", player.sign_up, name="sign_up"),
    path("lost-link/", player.lost_link, name="lost_link"),
    path("rounds/", public.pairings, name="pairings"),
    path("rounds/<int:number>/", public.pairings, name="round"),
    path("rounds/<int:number>/why/<int:entry>/", public.why_pairing, name="why_pairing"),
    path("schedule/", public.schedule, name="schedule"),
    path("standings/", standings.table, name="standings"),
    path("standings.<slug:kind>", standings.spreadsheet, name="spreadsheet"),
    path("crosstable/", standings.cross, name="crosstable"),
    path("players/<int:entry>/", public.profile, name="profile"),
    path("players/<int:entry>/rank/", standings.why_rank, name="why_rank"),
    path("wall/", public.wall_clock, name="wall_clock"),
    path("clock/", public.clock, name="clock"),
    path("p/<slug:token>/", include((private, "player"))),
    path("desk/", include((desk, "desk"))),
]

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.healthz, name="healthz"),
    path("new/", site.new_event, name="new_event"),
    path("import/", imports.upload, name="import"),
    path("import/<slug:token>/", imports.preview, name="import_preview"),
    path("organisers/", accounts.organisers, name="organisers"),
    path("join/<slug:token>/", accounts.JoinView.as_view(), name="join"),
    # Only these of allauth's pages: the rest send mail during the request, or admit strangers.
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", allauth.password_change, name="account_change_password"),
    path("e/<slug:slug>/", include(event)),
]
