from tools.build_cheat_sheet import PATH, cheat_sheet


def test_the_cheat_sheet_matches_the_metrics():
    assert PATH.read_text("utf-8") == cheat_sheet(), "run python -m tools.build_cheat_sheet"
