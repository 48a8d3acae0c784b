from django.urls import path

from games.learn.coach import views as coach
from games.learn.daily import views as daily
from games.learn.practice import views as practice
from games.learn.thumb import views as thumb

urlpatterns = [
    path("daily/", daily.today, name="daily"),
    path("daily/<day>/", daily.past_day, name="daily_on"),
    path("practice/", practice.practice, name="practice"),
    path("practice/<slug:game_id>/<int:number>/", practice.try_again, name="try_again"),
    path("rules/thumb/", thumb.card, name="thumb"),
    path("r/<code>/coach/", coach.line, name="coach"),
]
