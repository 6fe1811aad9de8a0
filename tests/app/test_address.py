"""A copied link gives the same view."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.app.reference import reference


def test_a_copied_link_gives_the_same_view(visit):
    first = visit("scene=dog_bicycle_truck")
    first.type("Confidence", "0.125")
    first.control("multi_label").check()
    first.open_flyout("Classes")
    first.viewer.get_by_label("truck", exact=True).check()
    first.has_in_address("classes=7")

    second = visit(urlsplit(first.page.url).query)
    expected = reference("dog_bicycle_truck", conf=0.125, multi_label=True, only=["truck"])
    second.shows(conf=0.125, **expected.counts)
    expect(second.control("multi_label")).to_be_checked()
    expect(second.find("summary .value")).to_have_text("truck")


def test_nonsense_is_named_and_the_rest_is_kept(visit):
    app = visit("scene=nowhere&conf=nan&iou=0.6&max_det=-1&merge=maybe&lang=xx&other=1")
    expect(app.page.get_by_test_id("stToast")).to_contain_text(
        "Ignored in the address: conf, merge, max_det, scene, lang."
    )
    app.shows(conf=0.25, iou=0.6, candidates=61, kept=5)
    app.has_in_address("scene=horse_herd")


def test_a_class_that_the_model_lacks_leaves_nothing(visit):
    app = visit("classes=999")
    app.shows(candidates=0, kept=0)
    expect(app.sentence).to_contain_text("Its class is filtered out.")


def test_a_link_to_an_upload_asks_for_the_upload(visit):
    app = visit("scene=upload")
    expect(app.page.get_by_test_id("stToast")).to_contain_text("Upload it again")
    app.shows(candidates=61, kept=4)


def test_the_back_button_returns_to_the_earlier_settings(app):
    for iou in (0.6, 0.9):
        app.type("IoU threshold", str(iou))
        app.has_in_address(f"iou={iou}")
    app.page.go_back()
    app.shows(iou=0.6, kept=5)
