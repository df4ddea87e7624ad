// What the site has for each item of the reader's list, and which of that the reader has not yet been shown.
"use strict";
const ownFindings = (() => {
  // An entry's papers, each with how it matched. Two arXiv ids are two papers, whatever their titles.
  function matchesOf({ ids, title }, papers) {
    const byId = new Set(ids.flatMap(papers.withId));
    const isOther = (paper) => searchQuery.isArxiv(paper.id) && ids.some(searchQuery.isArxiv);
    const titled = title ? papers.withTitle(title) : [];
    return [...new Set([...byId, ...titled.filter((paper) => !isOther(paper))])].map((paper) => ({
      review: paper.reviews[0],
      isTitleOnly: !byId.has(paper),
      hasOtherTitle: Boolean(title) && !titled.includes(paper),
    }));
  }

  // A paper that was saved on another reviewer's page stays with that reviewer.
  function savedReview(item, papers) {
    const reviews = papers.byId.get(item.paper)?.reviews ?? [];
    return (!item.leads && reviews.find((review) => isSameReviewer(review, item))) || reviews[0];
  }

  const isSameReviewer = (one, other) => one.reviewer.toLowerCase() === other.reviewer.toLowerCase();

  // What became of the verdict that the reader saved, in words. Empty if nothing did.
  function changeOf(item, review) {
    const sentences = [];
    if (review.verdict !== item.verdict) {
      const why = isSameReviewer(review, item) ? "" : ", as another reviewer now leads its page";
      sentences.push(`The machine verdict has moved from ${item.verdict} to ${review.verdict}${why}.`);
    }
    if (review.isSetAside && !item.isSetAside) sentences.push("The editor has set the verdict aside.");
    if (item.isSetAside && !review.isSetAside && !sentences.length) sentences.push("The verdict is no longer set aside.");
    return sentences.join(" ");
  }

  // For each item of each part: the `item`, its `reviews`, and those of them that are `unseen`.
  async function of(list, index) {
    const [papers, ...followed] = await Promise.all([index.papers(), ...list.follows.map(({ address }) => index.listed(address))]);
    function finding(item, reviews, more) {
      const seen = new Set(item.seen);
      const oldestSeen = item.hasOlder ? reviews.findIndex(({ key }) => seen.has(key)) : 0;
      return { item, reviews, unseen: reviews.filter(({ key }, at) => at >= oldestSeen && !seen.has(key)), ...more };
    }
    return {
      follows: list.follows.map((item, at) => finding(item, followed[at])),
      saved: list.saved.map((item) => {
        const review = savedReview(item, papers);
        if (!review) return finding(item, [], { tombstone: papers.tombstoneOf(item.paper) });
        return finding(item, [review], { change: changeOf(item, review) });
      }),
      library: list.library.map((item) => {
        const matches = matchesOf(item, papers);
        const tombstone = item.ids.map(papers.tombstoneOf).find(Boolean);
        return finding(item, matches.map(({ review }) => review), { matches, tombstone });
      }),
    };
  }

  function markSeen(list, findings) {
    for (const [part, found] of Object.entries(findings)) {
      const byName = new Map(found.map(({ item, reviews }) => [ownList.nameOf(part, item), reviews]));
      for (const item of list[part]) {
        const reviews = byName.get(ownList.nameOf(part, item));
        if (reviews) item.seen = [...new Set([...item.seen, ...reviews.map(({ key }) => key)])];
        if (reviews && item.hasOlder) item.hasOlder = false;
      }
    }
  }

  return { of, matchesOf, markSeen };
})();
