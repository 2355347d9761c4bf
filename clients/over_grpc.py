"""Ranks entries through `dayi serve --grpc-port 50051`: python clients/over_grpc.py "can I get a refund?" [ADDRESS]"""

import os
import sys

import grpc

from dayi.v1.classifier_pb2 import ClassifyRequest
from dayi.v1.classifier_pb2_grpc import ClassifierServiceStub
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest
from dayi.v1.matcher_pb2_grpc import MatcherServiceStub
from dayi.v1.question_pb2 import Question


def rank(text: str, address: str = "127.0.0.1:50051") -> None:
    question, options = (
        Question(text=text),
        {"metadata": [("authorization", f"Bearer {os.environ['DAYI_ADMIN_KEY']}")], "timeout": 30},
    )
    with grpc.insecure_channel(address) as channel:
        [found] = (
            ClassifierServiceStub(channel)
            .Classify(ClassifyRequest(bot="default", questions=[question]), **options)
            .results
        )
        if not found.sure:
            query = MatchQuery(question=question, candidates=found.candidates)
            [found] = MatcherServiceStub(channel).Match(MatchRequest(bot="default", queries=[query]), **options).results
    for candidate in found.candidates:
        print(f"{candidate.entry_id} {candidate.confidence:.0%}")


rank(*sys.argv[1:])
