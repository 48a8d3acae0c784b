from django.urls import include, path

from games.people import views

my_urls = [
    path("", views.me, name="me"),
    path("name/", views.rename, name="rename"),
    path("forget-rules/", views.forget_rules, name="forget_rules"),
    path("account/", views.set_account, name="set_account"),
    path("link/", views.make_link, name="make_link"),
    path("merge/", views.merge, name="merge"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("come-back/", views.come_back, name="come_back"),
    path("dismiss/", views.dismiss_notice, name="dismiss_notice"),
    path("delete/", views.delete, name="delete_me"),
]

urlpatterns = [
    path("me/", include(my_urls)),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("link/<slug:token>/", views.follow_link, name="link"),
    path("link/<slug:token>/host/", views.follow_hosts_link, name="hosts_link"),
]
