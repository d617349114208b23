"""The lab's JSON routes and its page. All are the GM's alone."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response
from markupsafe import Markup
from pydantic import NonNegativeInt

from tussle.campaign.parties import named_party, party_side
from tussle.files.writing import slug
from tussle.lab.planning import MOST_PRACTICE
from tussle.report import answers
from tussle.report.documents.spreadsheet import Result
from tussle.report.drawing.board import side_colours
from tussle.web.context import GM_ONLY, TheFight, TheServices, fight_path
from tussle.web.lab import jobs, requests, versions
from tussle.web.lab.dials import owners
from tussle.web.lab.jobs import Job, State
from tussle.web.lab.next_questions import next_questions
from tussle.web.lab.requests import SHORT_DAY, AnyRequest, DayPlan
from tussle.web.rendering import download, page
from tussle.web.saved_fights import NotFoundError

api = APIRouter(prefix="/fights/{fight}/lab/jobs", tags=["Lab"], dependencies=GM_ONLY)
pages = APIRouter(prefix="/fights/{fight}/lab", dependencies=GM_ONLY)

_MEDIA_TYPES = {"csv": "text/csv", "toml": "application/toml"}


def _job(job: str, open_fight: TheFight, services: TheServices) -> Job:
    if found := next((each for each in services.jobs.about(open_fight.id) if each.id == job), None):
        return found
    raise NotFoundError(f"The lab keeps only its last {jobs.MOST_KEPT} results. Ask again.")


TheJob = Annotated[Job, Depends(_job)]


@dataclass(frozen=True)
class JobView:
    """When `done`, `result` is what the command's `--json` prints; when `failed`, see `detail`.

    `revision` is the fight's revision when the `request` was made. `progress` runs
    from 0 to 1. While a simulation runs, `estimate` has each side's win rate so far.
    `progress` stands still while the sides of a small fight are `practising`.
    """

    id: str
    request: AnyRequest
    revision: int
    state: State
    progress: float
    estimate: dict[str, float]
    practising: bool
    result: Result | None
    files: list[str]
    detail: str | None


@api.post("", status_code=202)
def start_job(asked: AnyRequest, open_fight: TheFight, services: TheServices) -> JobView:
    """Put a question to the lab. It works on one at a time, and refuses another with 429.

    A fault in a day of more than four fights fails the job, and not this request.
    """
    if isinstance(asked, DayPlan):
        asked.find_fights(services.fights.path_of)
        if len(asked.then) <= SHORT_DAY:  # a longer day is checked by its job
            asked.check(asked.starting_table(open_fight.path))
    return _view(services.jobs.start(open_fight, asked))


@api.get("")
def list_jobs(open_fight: TheFight, services: TheServices) -> list[JobView]:
    """This fight's recent jobs, the latest first."""
    return [_view(job) for job in services.jobs.about(open_fight.id)]


@api.get("/{job}")
def show_job(job: TheJob) -> JobView:
    """A job's progress and, at its end, its result."""
    return _view(job)


@api.post("/{job}/stop")
def stop_job(job: TheJob) -> JobView:
    """Stop a job. It ends with a `partial` result, or fails if it is a solution or a card."""
    job.task.stop.set()
    return _view(job)


@api.get("/{job}/files/{name}", response_class=Response)
def download_file(name: str, job: TheJob, open_fight: TheFight) -> Response:
    """One of a finished job's `files`: report.html, card.html, scenario.toml or results.csv."""
    media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "text/html")
    stem = job.asked.ask + ".csv" if name.endswith(".csv") else name
    return download(_file(job, name), f"{slug(open_fight.latest.title)}-{stem}", media_type)


@pages.get("")
def lab_page(request: Request, open_fight: TheFight, services: TheServices) -> Response:
    fight = open_fight.latest
    return page(
        request,
        "lab/page.html",
        fight=fight,
        path=fight_path(fight.id),
        colours=side_colours(fight.scene.sides),
        party=party_side(fight.scene, None),
        named_party=named_party(fight.scene.sides),
        most_practice=MOST_PRACTICE,
        others=[each for each in services.fights.saved() if each.ruleset == fight.ruleset.name],
        limits=requests,
        minutes=jobs.LONGEST // 60,
    )


@pages.post("/dials")
def list_dials(
    plan: DayPlan, open_fight: TheFight, services: TheServices, skip: NonNegativeInt = 0
) -> dict[str, object]:
    """A long day is slow to set up, so it is listed a few fights at a time, from `skip` on."""
    following = skip + SHORT_DAY if skip + SHORT_DAY < len(plan.then) else None
    plan.then = plan.then[skip:following]
    plan.find_fights(services.fights.path_of)
    day = plan.day(plan.starting_table(open_fight.path))
    suggestions = day.ruleset.suggestions()
    return {"owners": owners(day, skip), "suggestions": suggestions, "next": following}


@pages.get("/jobs/{job}")
def result_panel(request: Request, job: TheJob, open_fight: TheFight) -> Response:
    finding = job.finding
    return page(
        request,
        "lab/finding.html",
        job=_view(job),
        found=finding.result,
        answers=answers,
        next_questions=next_questions(finding, job.asked),
        playable=versions.playable(finding),
        leading=versions.leading(finding),
        in_words=versions.in_words,
        drawn=Markup(finding.html),
        path=fight_path(open_fight.id),
        stale=job.revision != open_fight.latest.revision and not job.asked.afresh,
        colours=side_colours(open_fight.latest.scene.sides),
    )


@pages.get("/jobs/{job}/card")
def card_to_print(job: TheJob) -> Response:
    return Response(_file(job, "card.html"), media_type="text/html")


def _file(job: Job, name: str) -> str:
    if name not in job.finding.files:
        raise NotFoundError("That job has no such file. Its `files` lists those that it has.")
    return job.finding.files[name]


def _view(job: Job) -> JobView:
    state, finding, status = job.state, job.finding, job.task.status
    return JobView(
        id=job.id,
        request=job.asked,
        revision=job.revision,
        state=state,
        progress=1.0 if state == "done" else status.progress,
        estimate=status.estimate,
        practising=status.practising and state == "running",
        result=finding.result,
        files=list(finding.files),
        detail=str(job.task.result.exception()) if state == "failed" else None,
    )
