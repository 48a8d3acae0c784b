from django.urls import path

from games.learn.daily import views as daily

urlpatterns = [
    path("daily/", daily.today, name="daily"),
    path("daily/<day>/", daily.past_day, name="daily_on"),
]
