// What the site has for each item of the reader's list.
"use strict";
const ownFindings = (() => {
  const matchesOf = (item, papers) => citedPapers.of(item, papers).map((match) => ({ ...match, review: match.paper.reviews[0] }));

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

  // For each item of each part: the `item` and its `reviews`.
  async function of(list, index) {
    const [papers, ...followed] = await Promise.all([index.papers(), ...list.follows.map(({ address }) => index.listed(address))]);
    const finding = (item, reviews, more) => ({ item, reviews, ...more });
    const library = [];
    for await (const item of bibliography.withPauses(list.library)) {
      const matches = matchesOf(item, papers);
      const tombstone = item.ids.map(papers.tombstoneOf).find(Boolean);
      library.push(finding(item, matches.map(({ review }) => review), { matches, tombstone }));
    }
    return {
      follows: list.follows.map((item, at) => finding(item, followed[at])),
      saved: list.saved.map((item) => {
        const review = savedReview(item, papers);
        if (!review) return finding(item, [], { tombstone: papers.tombstoneOf(item.paper) });
        return finding(item, [review], { change: changeOf(item, review) });
      }),
      library,
    };
  }

  return { of, matchesOf };
})();
