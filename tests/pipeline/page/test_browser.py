import pytest
from msgspec.structs import replace

from kb.corrections import Corrections, NameDecision
from kb.records import Argument, Document, Mention, Name
from kb.schema import EventType, Schema, news_schema
from kb.timelines import Participant, Timelines
from pipeline.corrections import read_corrections
from pipeline.linking import build_timelines
from pipeline.page import render_page
from pipeline.page.payload import Limits
from stages.corrections import correct_events
from tests import sample_run

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

BORN, ARREST = "Maren Øye was born", "Maren Øye was arrested by Police in Bergen"
MEETING = "Maren Øye and Tomas Brekke met"
NONE = Corrections()


@pytest.fixture
def visit(page, tmp_path):
    """Writes a page as a run would, and opens it afresh at an address."""

    def write_and_open(address="who=Maren Øye", timelines=None, corrections=NONE, schema=None, **options):
        timelines = timelines or sample_run.timelines()
        content = render_page(timelines, sample_run.documents(), schema or news_schema(), corrections, **options)
        (tmp_path / "index.html").write_bytes(content)
        if page.url.startswith(tmp_path.as_uri()):
            page.goto("about:blank")
        page.goto(f"{tmp_path.as_uri()}/index.html#{address}")

    return write_and_open


def listed(page, *sentences):
    expect(page.locator(".sentence")).to_have_text(list(sentences))


def open_event(page, sentence):
    row = page.locator(".event", has_text=sentence)
    row.locator(".toggle").click()
    return row


def test_from_a_misspelt_name_to_the_article_by_keyboard(page, visit):
    visit("")
    page.keyboard.press("/")
    page.keyboard.type("marne oye\n")
    listed(page, BORN, ARREST, MEETING)
    page.keyboard.type("jj\n")
    expect(page.locator("mark.trigger")).to_have_text(["arrested", "arrest"])
    expect(page.locator("mark[data-role=Person]")).to_have_text(["Maren Øye", "Maren Øye"])
    expect(page.locator(".reports cite").first).to_contain_text("Fjord Post · 2009-03-05")
    expect(page.locator(".claim").last).to_contain_text("Conflicting date: 3 Mar 2009")
    page.locator(".reports a.article").first.press("Enter")
    expect(page.locator("dialog .text")).to_contain_text("She was born in 1961.")
    expect(page.locator("dialog mark.trigger")).to_have_text("arrested")
    page.reload()
    expect(page.locator("dialog mark.trigger")).to_have_text("arrested")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".evidence")).to_be_visible()


def test_guesses_are_marked_and_plans_are_off(page, visit):
    visit()
    expect(page.locator(".when time")).to_have_text(["1961", "4 Mar 2009", "about 2 Apr 2009"])
    expect(page.locator(".plot .guess")).to_have_count(1)
    page.get_by_label("Planned, possible").check()
    expect(page.locator(".event.unreal .sentence")).to_have_text("Planned: trial or hearing of Maren Øye")


def test_filters_live_in_the_address(page, visit):
    visit()
    page.locator("[name=confidence]").select_option("70")
    listed(page, BORN, ARREST)
    page.locator("[name=from]").press_sequentially("2009-03")
    listed(page, ARREST)
    page.reload()
    listed(page, ARREST)
    for name, value, sentence in [("show", "1", ARREST), ("q", "brekke", MEETING)]:
        page.get_by_text("Clear filters").click()
        page.locator(f"input[name={name}]").fill(value)
        listed(page, sentence)
    page.get_by_text("Clear filters").click()
    page.locator("[name=type]").select_option("group:Life")
    listed(page, BORN)


def test_the_axis_zooms_the_list_and_opens_events(page, visit):
    visit()
    box = page.locator(".plot").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + 10)
    page.mouse.up()
    listed(page, ARREST, MEETING)
    page.locator(".plot .guess").click()
    expect(page.locator(".open .sentence")).to_have_text(MEETING)
    page.get_by_label("Reset the period").click()
    listed(page, BORN, ARREST, MEETING)


def test_an_event_that_is_doubtfully_someones_is_not_their_key_event(page, visit):
    run = sample_run.timelines()
    arrest = run.events[1]
    arrest.reports.append(replace(arrest.reports[1], document="a3"))
    arrest.arguments.append(Participant("Person", "Tomas Brekke", "tomas"))
    run.timelines[1].events.insert(0, arrest.id)
    visit("who=Tomas Brekke&show=1", run)
    listed(page, MEETING)
    page.get_by_text("Show all").click()
    expect(page.locator(".sentence small")).to_have_text("; few of the reports also name Tomas Brekke")


def test_partners_lead_to_shared_events_and_to_their_timelines(page, visit):
    visit()
    page.locator(".chip", has_text="Tomas Brekke").click()
    listed(page, MEETING)
    page.locator(".sentence a").click()
    expect(page.locator("h1")).to_have_text("Tomas Brekke")
    page.go_back()
    listed(page, MEETING)


def test_marks_are_downloaded_with_those_in_force_and_applied_by_the_next_run(page, visit, tmp_path):
    earlier = Corrections(same=(NameDecision(('A "q" \x7f', "B")),))
    visit(corrections=earlier)
    open_event(page, MEETING).get_by_text("Mark as wrong").click()
    born = open_event(page, BORN)
    born.get_by_label("The right date").fill("1961-05")
    born.get_by_text("Set date").click()
    page.reload()
    page.get_by_text("Correct names").click()
    page.locator("dialog li", has_text="M. Øye").get_by_text("Different").click()
    with page.expect_download() as download:
        page.get_by_text("Download corrections.toml").click()
    download.value.save_as(tmp_path / "corrections.toml")

    corrections = read_corrections(tmp_path / "corrections.toml")
    assert (corrections.same, corrections.different) == (earlier.same, (NameDecision(("Maren Øye", "M. Øye")),))
    run = sample_run.timelines()
    events, unapplied = correct_events(run.events, corrections)
    chains = [replace(t, events=[e.id for e in events if e.id in t.events]) for t in run.timelines]
    visit(timelines=Timelines(chains, events, run.documents), corrections=corrections, unapplied=unapplied)
    listed(page, BORN, ARREST)
    expect(page.locator(".when").first).to_have_text("May 1961set by a correction")
    expect(page.locator("#open-corrections")).to_have_text("Corrections")


def test_names_marked_as_the_same_become_one_timeline(page, tmp_path):
    def article(name, event_type, trigger):
        text = f"{name} was {trigger}."
        person = Argument("Person", (0, len(name)), name, "P1")
        mention = Mention("e1", event_type, (len(name) + 5, len(text) - 1), [person])
        return Document(trigger, text, [(0, len(text))], [Name("P1", "person", name, [person.span])], [mention])

    def run():
        documents = [article("Maren Øye", "Arrest", "arrested"), article("Lena Kvist", "Release", "released")]
        corrections = read_corrections(tmp_path / "corrections.toml")
        linked = build_timelines(documents, news_schema(), corrections=corrections)
        (tmp_path / "index.html").write_bytes(render_page(linked.timelines, documents, news_schema(), corrections))

    run()
    page.goto(f"{tmp_path.as_uri()}/index.html#who=Lena Kvist")
    page.get_by_text("Correct names").click()
    page.get_by_label("Another name").fill("maren")
    page.get_by_role("button", name="Same").click()
    with page.expect_download() as download:
        page.get_by_text("Download corrections.toml").click()
    download.value.save_as(tmp_path / "corrections.toml")
    run()
    page.reload()
    expect(page.locator("dialog h3")).to_have_text("In force")
    expect(page.locator(".sentence")).to_have_count(2)
    expect(page.locator("#names a")).to_have_count(1)


def test_a_saved_link_outlives_ids_names_and_order(page, visit):
    visit()
    open_event(page, ARREST)
    saved = page.evaluate("location.hash")[1:]
    later = sample_run.timelines()
    later.timelines[0].entity = replace(later.timelines[0].entity, name="Maren Kvist Øye", aliases=[])
    later.events[1].id, later.timelines[0].events[1] = "ev-new", "ev-new"
    later.events[1].reports = [replace(report, confidence=n) for n, report in enumerate(later.events[1].reports)]
    later.timelines.reverse()
    visit(saved, later)
    expect(page.locator("h1")).to_have_text("Maren Kvist Øye")
    expect(page.locator(".open .permalink")).to_have_text("ev-new")


@pytest.mark.parametrize("address", ["who=Ingrid", "who=Maren Øye&event=Die@gone:1-2&from=x&show=-3&article=a9:%", "%"])
def test_a_stale_or_mangled_link_still_gives_a_page(page, visit, address):
    visit(address)
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator(".open")).to_have_count(0)


def test_an_articles_markup_and_addresses_stay_text(page, visit):
    visit("who=Tomas Brekke")
    open_event(page, "was fined").locator("a.article").first.click()
    expect(page.locator("dialog h2")).to_contain_text("</script><img src=x")
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)
    assert page.title() == "Tomas Brekke · newstrail"


def test_a_users_own_schema_without_triggers_or_dates(page, visit):
    run = sample_run.timelines()
    for event in run.events:
        event.type, event.date = "Own", None
        event.reports = [replace(report, trigger=None) for report in event.reports]
    visit(timelines=run, schema=Schema({"Own": EventType(("Person",))}))
    open_event(page, "Own (entity: Maren Øye and Tomas Brekke)").get_by_text("Mark as wrong").click()
    page.reload()
    expect(page.locator(".open.wrong mark.filler")).to_have_text(["Øye", "Tomas Brekke"])
    expect(page.locator(".wrong")).to_have_count(1)


def test_the_page_says_what_it_left_out(page, visit):
    visit("", limits=Limits(events=2, reports=2, text=10))
    expect(page.locator(".notice")).to_contain_text("1 supporting sentence")
    page.locator("#names a").first.click()
    expect(page.locator(".notice")).to_contain_text("2 events of this timeline")
    listed(page, BORN, ARREST)
    open_event(page, ARREST).locator(".reports a.article").click()
    expect(page.locator("dialog .notice")).to_contain_text("left out")


def test_a_run_without_events(page, visit):
    visit("", Timelines([], []))
    expect(page.locator(".lede")).to_contain_text("No event")


def test_phone_dark_and_print(page, visit):
    page.set_viewport_size({"width": 340, "height": 700})
    visit("who=Tomas Brekke")
    open_event(page, "was fined")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_text("All names").click()
    page.locator("#names a").first.click()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 28)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".filters")).to_be_hidden()
    listed(page, BORN, ARREST, MEETING)
