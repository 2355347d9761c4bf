"""One bot, as the classifier holds it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from dayi.v1.classifier_pb2 import Classification, ClassifyResponse
from dayi.v1.entry_pb2 import Entry
from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Mask
from dayi_models.faq import gate
from dayi_models.faq.calibration import cautious, share_out
from dayi_models.faq.release import Manifest
from dayi_models.jcmm.inference import JcmmClassifier, Prediction
from dayi_models.jcmm.recipe import RECIPES
from dayi_models.text.analysis import Text
from dayi_models.text.normalize import exact_key
from dayi_runtime.errors import ServiceError
from dayi_runtime.replica import Snapshot
from dayi_services.catalog import Catalog
from dayi_services.loading import load_release


class _Trained:
    def __init__(self, folder: Path) -> None:
        self.release_id = folder.name
        self.manifest = Manifest.load(folder)
        self.ids = list(self.manifest.fingerprints)
        self.network = JcmmClassifier(RECIPES[self.manifest.model], folder)


class ClassifierView:
    def __init__(self, releases: Path, snapshot: Snapshot[Entry], previous: ClassifierView | None) -> None:
        self._catalog: Catalog = Catalog(snapshot, previous._catalog if previous else None)
        self._exact: defaultdict[str, list[str]] = defaultdict(list)
        for entry in self._catalog.entries:
            for key in entry.profile.exact_keys:
                self._exact[key].append(entry.id)

        self._trained: _Trained | None = previous._trained if previous else None
        if snapshot.release and (not self._trained or self._trained.release_id != snapshot.release.id):
            self._trained = load_release(_Trained, releases, snapshot.release)
        # After an edit to any phrasing, only the matcher knows all that the bot holds.
        fingerprints = {entry.id: entry.fingerprint for entry in self._catalog.entries}
        current = self._trained and self._trained.manifest.fingerprints == fingerprints
        self._gate = self._trained.manifest.gate if self._trained and current else None

    def classify(self, questions: Sequence[Question]) -> ClassifyResponse:
        response = ClassifyResponse()
        unmatched = []
        for question in questions:
            text, allowed, result = (Text(question.text), self._catalog.allowed(question), response.results.add())
            owners = [id for id in self._exact.get(exact_key(text.folded), ()) if self._permits(id, allowed)]
            owners = [id for id in owners if id in question.offered] or owners  # "Yes" answers what was just asked.
            if len(owners) == 1:
                result.candidates.add(entry_id=owners[0], confidence=1)
                result.sure = True
            elif text.words:
                unmatched.append((text, allowed, result, bool(owners)))
        if unmatched and self._trained:
            try:
                predictions = self._trained.network.predict([text for text, *_ in unmatched])
            except ServiceError:  # Triton is down, and stored phrasings do not need it.
                for _, _, result, _ in unmatched:
                    result.degraded = True
                return response
            for (text, allowed, result, shared), prediction in zip(unmatched, predictions, strict=True):
                ids = [self._trained.ids[place] for place in prediction.entries]
                for id, log_probability in zip(ids, prediction.log_probabilities, strict=True):
                    if self._permits(id, allowed):
                        result.candidates.add(entry_id=id, log_probability=log_probability)
                if not shared and self._permits(ids[0], allowed):
                    self._vouch(text, prediction, result)
        return response

    def _permits(self, id: str, allowed: Mask | None) -> bool:
        place = self._catalog.places.get(id)
        return place is not None and (allowed is None or bool(allowed[place]))

    def _vouch(self, text: Text, prediction: Prediction, result: Classification) -> None:
        if self._gate and prediction.lead >= self._gate.least_lead:
            best = self._catalog.by_id[result.candidates[0].entry_id]
            confidence = self._gate.confidence(gate.signs(text, prediction, best))
            if confidence >= self._gate.least_confidence and gate.may_answer(text, best):
                result.sure = True
                logs = [candidate.log_probability for candidate in result.candidates]
                for candidate, share in zip(
                    result.candidates, share_out(confidence, list(map(math.exp, logs))), strict=True
                ):
                    candidate.confidence = cautious(share)
