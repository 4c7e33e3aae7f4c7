import pytest

from wheelchair_sim.testing.sound_card import PACKAGES, Card, can_make_card


@pytest.fixture
def card(tmp_path_factory):
    if not can_make_card():
        pytest.skip(f"the virtual sound card needs the Debian packages {PACKAGES}")
    return Card(tmp_path_factory.mktemp("card"))
