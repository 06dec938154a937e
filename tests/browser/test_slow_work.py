"""While the server works, the control that asked shows it and takes no second press."""

from playwright.sync_api import expect

# Playwright cannot look into a page that waits for the next, so the page reports by itself.
PRESS_TWICE = """async (button) => {
    const pause = () => new Promise(done => setTimeout(done, 100));
    let submissions = 0;
    document.addEventListener("submit", () => submissions++);
    button.click();
    await pause();
    button.click();
    await pause();
    const hasBar = () => getComputedStyle(button, "::after").content !== "none";
    const state = () => [button.ariaDisabled, hasBar()];
    const waiting = state();
    window.stop();
    await pause();
    return { submissions, waiting, stopped: state() };
}"""


def test_a_slow_pairing_shows_progress_until_it_is_stopped(organiser):
    organiser.create_event("Slow Pairing", "Card game")
    organiser.import_players("Ann", "Bob")
    organiser.start()
    organiser.hold("/pair/$")

    seen = organiser.button("Pair next round").evaluate(PRESS_TWICE)

    assert seen == {"submissions": 1, "waiting": ["true", True], "stopped": [None, False]}
    organiser.page.unroute_all(behavior="ignoreErrors")
    organiser.press("Pair next round")
    assert len(organiser.games()) == 1


def test_a_slow_download_shows_progress_until_the_file_is_there(organiser):
    organiser.start_small_event("Slow File")
    organiser.follow("Files and snapshots")
    link = organiser.page.get_by_role("link", name="Download the event file")
    held = organiser.hold(r"event\.json$")

    link.dblclick()
    expect(link).to_be_disabled()
    with organiser.page.expect_download() as download:
        organiser.first_of(held).continue_()

    assert download.value.suggested_filename == "slow-file.tourney.json"
    assert "Slow File" in download.value.path().read_text()
    expect(link).to_be_enabled()
    assert len(held) == 1
