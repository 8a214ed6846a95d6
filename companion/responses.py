"""Every shape that the API answers with. The dashboard's types are generated from these."""

from companion.api.camera import CameraInvitation
from companion.api.joining import Invitation, PhoneList, PhoneView
from companion.api.viewers import NewViewer, ViewerList
from companion.history.fairness import DiceReport
from companion.history.records import Records
from companion.history.roll_pictures import ExportedPictures
from companion.history.summary import Summary
from companion.history.views import Chart, Deleted, DeletedList, LogPage, PlayList, RollPage
from companion.sensing.taught_views import CardBox, TaughtList, TokenSetup
from companion.sensing.tray.camera_choice import CameraChoiceView
from companion.sensing.tray.views import (
    AdviceList,
    CalibrationView,
    PhotoReading,
    SampleSummary,
)
from companion.services.boxes import BoxView, ImportPlan
from companion.services.drafts import DeckDrafts, GameDraft
from companion.services.game_library import GameList, GameSummary
from companion.services.roster import RosterView
from companion.table.card_view import TokenCount
from companion.table.view import View

RESPONSES = (
    AdviceList, BoxView, CalibrationView, CameraChoiceView, Chart, Deleted, DiceReport, GameList, GameSummary,
    ImportPlan, Invitation, LogPage, PhoneList, PhoneView, PhotoReading, PlayList, Records, RollPage,
    RosterView, SampleSummary, View,
    DeletedList, ExportedPictures, Summary,
    NewViewer, ViewerList,
    CardBox, TokenCount, TokenSetup,
    DeckDrafts, GameDraft,
    CameraInvitation,
    TaughtList,
)  # fmt: skip
