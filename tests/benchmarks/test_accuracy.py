from benchmarks.accuracy.spans import score_spans
from benchmarks.accuracy.tokens import Detokenised
from eval.score import Score
from kb.records import Argument, Document, Mention


def test_tokens_become_ordinary_text_and_keep_their_places():
    sentences = [
        ["Lee", "’", "s", "ex", "-", "aide", "(", "41", ")", "paid", "$", "5", "."],
        ['"', "No", ",", '"', "he", "said"],
    ]
    article = Detokenised(sentences)
    assert article.text == 'Lee’s ex-aide (41) paid $5.\n\n"No," he said'
    assert [[article.text[slice(*span)] for span in spans] for spans in article.tokens] == sentences


def test_spans_match_by_overlap_once_and_only_within_the_sentence_and_the_labelled_roles():
    def document(*events):
        return [Document("d", "x" * 40, [(0, 20), (20, 40)], [], list(events))]

    gold = document(Mention("", "Die", (5, 9), [Argument("Victim", (0, 4), "")]))
    arguments = [("Victim", (0, 2)), ("Victim", (2, 4)), ("Victim", (30, 34)), ("Time", (10, 14))]
    said = document(Mention("", "Die", (8, 12), [Argument(*a, "") for a in arguments]), Mention("", "Win", (1, 3), []))
    assert score_spans(gold, said, {"Die": ["Victim"]}) == {"triggers": Score(1, 1, 1), "arguments": Score(1, 2, 1)}
