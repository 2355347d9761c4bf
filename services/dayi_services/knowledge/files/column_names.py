"""What people and other products call each column: a pattern for each role, without spaces or punctuation."""

_QUESTION = r"(?:standard|faq)?questions?|q|query|(?:标准|常见|用户)?问(?:题|法)?|提问"
_ANSWER = r"(?:standard)?answers?|a|response|reply|(?:标准)?(?:答案|回答|回复|答复)|解答|答"
_TAGS = r"tags?|metadata|标签"
_INTERNAL = r"(?:is)?(?:internal|private)|内部"
ENTRY_NAMES = {
    "id": r"(?:entry|faq|qna|question)?id|(?:问题)?(?:编号|id)",
    "question": _QUESTION,
    "phrasings": rf"(?:(?:other|similar|alternate|alternative)(?:questions?|phrasings?)|phrasings?|paraphrases?"
    rf"|utterances?|trainingphrases?|(?:相似|扩展|其他|同义|类似)问[题法句]?(?:列表)?)\d*|(?:{_QUESTION})(?:\d+|en|zh|english|chinese)|[英中]文问题",
    "answer": _ANSWER,
    "answer_en": r"answer(?:en|english)|英文(?:答案|回答)",
    "answer_zh": r"answer(?:zh|chinese)|中文(?:答案|回答)",
    "tags": _TAGS,
    "follow_ups": r"followups?|追问|后续问题|关联问题",
    "internal": _INTERNAL,
    "draft": r"(?:is)?draft|草稿",
    "enabled": r"(?:is)?enabled|(?:是否)?启用",
    "end_date": r"enddate|失效日期",
    "context_only": r"(?:is)?contextonly|仅限?上下文",
    "refusal": r"(?:is)?refusal|拒答",
    "source": r"source|来源",
}
# These count only in a header that has no plainer title for the role.
LOOSE_ENTRY_NAMES = {
    "question": r"(?:customer|user|common|frequentlyasked|main)questions?|question(?:text|title)|faqs?|issue|problem"
    r"|(?:标准)?问句|(?:问题|知识)(?:标题|名称|描述|内容)|(?:客户|顾客|主)问题|问题question|question问题",
    "answer": r"(?:faq|bot|suggested|approved)(?:answers?|response|reply)|answer(?:text|content|\d+)|responses|solution"
    r"|resolution|(?:答案|回答|回复|答复|解答)(?:内容|话术|\d+)|(?:参考|问题|默认|客服)(?:答案|回答|回复|解答)|(?:标准)?话术"
    r"|解决(?:方案|方法|办法)|(?:答案|回答)answer|answer(?:答案|回答)",
}
AZURE_NAMES = {
    "qna_id": "qnaid",
    "metadata": "metadata",
    "prompts": "prompts",
    "suggested": "suggestedquestions",
} | ENTRY_NAMES
MAXKB_NAMES = {"title": "分段标题|sectiontitle", "content": "分段内容|sectioncontent", "questions": _QUESTION}

_OF_THREAD = "(?:thread|question|topic|ticket|问题|帖子|主题|工单)"
_OF_ANSWER = "(?:answer|reply|comment|回答|回复|答案)"
_DATE = "(?:(?:creat(?:ed|ion)|posted)?(?:date|time|datetime|timestamp)|created(?:at|on)?|(?:创建|发布)?(?:时间|日期))"
_AUTHOR = "(?:author|user|作者|用户)"
THREAD_NAMES = {
    "id": "id|编号",
    "question_id": "questionid|qid|问题(?:编号|id)",
    "thread_id": rf"{_OF_THREAD}(?:id|no|number|编号|号)|thread|ticket",
    "question": rf"{_QUESTION}|{_OF_THREAD}?(?:title|subject|标题)|questiontext|主题",
    "body": rf"{_OF_THREAD}?(?:body|description|details?|正文|描述|详情)",
    "asker": rf"asker|askedby|requester|{_OF_THREAD}{_AUTHOR}|提问[者人]",
    "thread_date": rf"{_OF_THREAD}{_DATE}|asked(?:at|on)?|提问(?:时间|日期)",
    "answer_id": rf"{_OF_ANSWER}(?:id|编号)",
    "answer": rf"{_ANSWER}|text|{_OF_ANSWER}(?:text|body|内容)",
    "author": rf"{_OF_ANSWER}?{_AUTHOR}(?:id)?|answerer|answeredby|agent|(?:回答|回复)[者人]",
    "author_name": rf"{_OF_ANSWER}?{_AUTHOR}(?:name|名|昵称)|displayname|昵称",
    "votes": rf"{_OF_ANSWER}?(?:(?:up)?votes?|票数|投票数?|赞同数?)",
    "score": rf"{_OF_ANSWER}?(?:score|likes|点赞数?|得分)",
    "accepted": rf"(?:is|{_OF_ANSWER})?accepted(?:answer)?|issolution|(?:是否|已|被)?采纳",
    "answer_date": rf"{_OF_ANSWER}{_DATE}|answered(?:at|on)?",
    "date": _DATE,
    "tags": _TAGS,
    "url": rf"{_OF_THREAD}?(?:url|link|链接)",
    "internal": _INTERNAL,
}
_SIDE = "(?:question|sentence|text|q|问题|问句|句子)"
PAIR_NAMES = {
    "a": rf"a|{_SIDE}[a1一]",
    "b": rf"b|{_SIDE}[b2二]",
    "duplicate": r"(?:is)?(?:duplicate|same)|label|(?:是否)?(?:重复|相同)|标签",
}
