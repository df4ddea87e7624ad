// Decides which reviews are news to the reader.
//
// A review enters the list's `news` when /mine/ first finds it for an item, and from then on is in
// that item's `seen`. It leaves `news` when the reader opens its page, or clears it.
"use strict";

/** @typedef {Record<ListPart, {item: ListItem, reviews: Review[]}[]>} Findings */

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const ownNews = (() => {
  /** @type {ListPart[]} */
  const PARTS = ["follows", "saved", "library"];

  /**
   * Those of an item's reviews that the reader has not been told of.
   * @param {ListItem} item
   * @param {Review[]} reviews the oldest first
   * @param {Papers} papers
   */
  function arrivals(item, reviews, papers) {
    const seen = new Set(item.seen);
    // A review that comes back because its successor was withdrawn is older than what was seen.
    const isKnown = (/** @type {Review} */ { key }) =>
      seen.has(key) || papers.removedAfter(key).some((later) => seen.has(later));
    const olderPages = item.hasOlder ? reviews.findIndex(({ key }) => seen.has(key)) : 0;
    return reviews.filter((review, at) => at >= olderPages && !isKnown(review));
  }

  /**
   * The keys of every review of these reviews' papers. An item sees them all at once, so that none
   * is news when it takes the place of one that has left the site.
   * @param {Review[]} reviews
   * @param {Papers} papers
   */
  function keysOfPapers(reviews, papers) {
    return reviews.flatMap(({ key }) => papers.withReview(key)?.keys ?? []);
  }

  /**
   * Each item of the stored list with its reviews. Another tab may have changed the list since the
   * findings were made, so items are paired by name, and one that it has added has no `reviews`.
   * @param {List} list
   * @param {Findings} findings
   */
  function paired(list, findings) {
    return PARTS.flatMap((part) => {
      const byName = new Map(findings[part].map((one) => [ownList.nameOf(part, one.item), one]));
      return list[part].map((item) => ({
        item,
        reviews: byName.get(ownList.nameOf(part, item))?.reviews,
      }));
    });
  }

  /**
   * Puts what has arrived at the front of the list's news.
   * @param {List} list
   * @param {Findings} findings
   * @param {Papers} papers
   */
  function gather(list, findings, papers) {
    const arrived = [];
    const wanted = new Set();
    for (const { item, reviews } of paired(list, findings)) {
      for (const key of reviews?.map(({ key }) => key) ?? item.seen) wanted.add(key);
      if (!reviews) continue;
      arrived.push(arrivals(item, reviews, papers));
      item.seen = [...new Set([...item.seen, ...keysOfPapers(reviews, papers)])];
      if (item.hasOlder) item.hasOlder = false;
    }
    const newestFirst = arrived.flat().sort((a, b) => b.number - a.number);
    // News lapses when it is superseded or its item is removed. A review that is off the site may
    // come back, so it keeps its place.
    const earlier = list.news.filter((key) => wanted.has(key) || !papers.withReview(key));
    list.news = [...new Set([...newestFirst.map(({ key }) => key), ...earlier])];
  }

  /**
   * Adds the news of a list from a file, except what the reader has already dealt with here. Call
   * it before the file's items are added.
   * @param {List} list
   * @param {List} loaded
   */
  function adopt(list, loaded) {
    const seen = new Set(PARTS.flatMap((part) => list[part].flatMap((item) => item.seen)));
    list.news = [...new Set([...list.news, ...loaded.news.filter((key) => !seen.has(key))])];
  }

  return { gather, adopt, keysOfPapers };
})();
