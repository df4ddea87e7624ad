// The index that site_builder/pages/search.py writes, loaded a file at a time.
// A review is known by its number: its place among all of them, from the oldest.
"use strict";

// Each file of the index is one call of this.
function searchFile(stamp, data) {
  document.currentScript.delivered = { stamp, data };
}

class SearchIndex {
  static WEIGHTS = { "!": 9, $: 3, "": 1 }; // headline or title; keyword or author; all else
  static WHOLE_TITLE = 1e6;

  static script(url, stamp) {
    const script = Object.assign(document.createElement("script"), { src: url, charset: "utf-8" });
    return new Promise((resolve, reject) => {
      script.onload = script.onerror = () => {
        script.remove();
        if (script.delivered?.stamp === stamp) resolve(script.delivered.data);
        else reject(new Error(`${url} is missing, or of another build`));
      };
      document.head.append(script);
    });
  }

  // The index as it is now, past every cache.
  static async fresh(folder) {
    const nonce = Date.now();
    return new SearchIndex(folder, await SearchIndex.script(`${folder}contents.js?v=${nonce}`, ""), nonce);
  }

  // The index as it is now: `known`, unless the site has been published since. Unchanged files stay cached.
  static async latest(folder, known) {
    const { contents } = await SearchIndex.fresh(folder);
    return JSON.stringify(contents) === JSON.stringify(known?.contents) ? known : new SearchIndex(folder, contents);
  }

  constructor(folder, contents, nonce = "") {
    Object.assign(this, { folder, contents, nonce, size: 0, loading: new Map() });
    this.segments = contents.segments.map(([size, order, rows, words], name) => {
      this.size += size;
      return { name, first: this.size - size, end: this.size, order, rows, words };
    });
  }

  load(path, stamp, version, read = (data) => data) {
    if (!this.loading.has(path)) {
      const url = `${this.folder}${path}.js?v=${version}${this.nonce}`;
      this.loading.set(path, SearchIndex.script(url, stamp).then(read));
    }
    return this.loading.get(path);
  }

  loadListed(segment, name, read) {
    return this.load(`${segment.name}/${name}`, segment.order, segment.rows + this.contents.look, read);
  }

  loadWords(segment, name, read) {
    return this.load(`${segment.name}/words/${name}`, segment.words, segment.words, read);
  }

  // Those that no later review supersedes, each with the options of the filters that it falls under.
  async reviews() {
    const read = ({ first }) => (data) => {
      const [superseded, trailing] = [new Set(data.superseded), new Set(data.trailing)];
      const filters = Object.entries(data.filters);
      const reviews = data.novelty.map((novelty, at) => ({
        number: first + at,
        leads: !trailing.has(at),
        novelty: novelty ?? -1,
        options: Object.fromEntries(filters.map(([name, [values, codes]]) => [name, values[codes[at]]])),
      }));
      return reviews.filter((_, at) => !superseded.has(at));
    };
    return (await Promise.all(this.segments.map((s) => this.loadListed(s, "filters", read(s))))).flat();
  }

  async result(number) {
    const segment = this.segments.find(({ end }) => number < end);
    const [at, { chunk }] = [number - segment.first, this.contents];
    const [html, address, quotable] = (await this.loadListed(segment, `results${Math.floor(at / chunk)}`))[at % chunk];
    return { html, address, quotable };
  }

  // The papers by id, by any other id and by title key. A paper's first review leads its page.
  papers() {
    return (this.lookUps ??= this.readPapers());
  }

  async readPapers() {
    const [{ tombstones, removedAfter }, ...files] = await Promise.all([
      this.load("withdrawn", "", this.contents.withdrawn),
      ...this.segments.map((segment) => this.loadListed(segment, "papers")),
    ]);
    const [byId, byOtherId, byTitle, leading] = [new Map(), new Map(), new Map(), new Map()];
    const file = (map, key, paper) => map.get(key)?.push(paper) ?? map.set(key, [paper]);
    files.forEach((data, segment) => {
      const [superseded, trailing] = [new Set(data.superseded), new Set(data.trailing)];
      const [verdicts, codes] = data.verdicts;
      data.ids.forEach((id, at) => {
        if (superseded.has(at)) return;
        if (!byId.has(id)) {
          const paper = { id, reviews: [], keys: [] };
          byId.set(id, paper);
          const written = `${id.startsWith("10.") ? id : ""} ${data.otherIds[at]}`.trim();
          for (const other of written ? searchQuery.idsIn(written) : []) file(byOtherId, other, paper);
          for (const key of data.titles[at]) file(byTitle, key, paper);
        }
        const [verdict, isSetAside, reviewer] = verdicts[codes[at]];
        const review = { number: this.segments[segment].first + at, key: data.keys[at], verdict, isSetAside, reviewer };
        byId.get(id).reviews[trailing.has(at) ? "push" : "unshift"](review);
        if (!trailing.has(at)) leading.set(review.number, review);
      });
    });
    const byReview = new Map();
    for (const { ids, keys } of files) {
      keys.forEach((key, at) => {
        byReview.set(key, byId.get(ids[at]));
        byReview.get(key)?.keys.push(key);
      });
    }
    return {
      byId,
      leading, // by number
      withId: (id) => [...new Set([byId.get(id) ?? [], byOtherId.get(id) ?? []].flat())],
      withTitle: (title) => byTitle.get(searchQuery.titleKey(title)) ?? [],
      withTitleKey: (key) => byTitle.get(key) ?? [],
      withReview: (key) => byReview.get(key),
      removedAfter: (key) => removedAfter[key] ?? [],
      tombstoneOf: (id) => (Object.hasOwn(tombstones, id) ? tombstones[id] : ""),
    };
  }

  // The leading reviews that belong in the topic or category at this address, the oldest first.
  async listed(address) {
    const joined = await this.load("joined", "", this.contents.joined);
    const spellings = joined.find((addresses) => addresses.includes(address)) ?? [address];
    const [{ leading }, ...found] = await Promise.all([this.papers(), ...spellings.map((one) => this.withTerm(`%${one}`, 1))]);
    return [...leading.values()].filter(({ number }) => found.some((scores) => scores[number]));
  }

  // The shards of a table that may hold terms from `word` up to `word + last`.
  async shards(segment, table, word, last, read) {
    const from = String.fromCharCode(...new TextEncoder().encode(word));
    const starts = (await this.loadWords(segment, "head"))[table];
    const numbers = [...starts.keys()].filter((at) => starts[at] <= from + last && !(starts[at + 1] <= from));
    return Promise.all(numbers.map((at) => this.loadWords(segment, table + at, read)));
  }

  // For each review, the best score that `scoreOf` gives one of its terms in these ranges.
  async scan(ranges, scoreOf) {
    const scores = new Float32Array(this.size);
    const read = (text) => text.split("\n").map((line) => line.split(" "));
    const scanSegment = async (segment) => {
      const shards = await Promise.all(ranges.map((range) => this.shards(segment, "terms", ...range, read)));
      for (const [term, gaps] of [...new Set(shards.flat())].flat()) {
        const score = scoreOf(term);
        let number = segment.first - 1;
        for (const gap of score ? JSON.parse(gaps) : []) scores[(number += gap)] = Math.max(score, scores[number]);
      }
    };
    await Promise.all(this.segments.map(scanSegment));
    return scores;
  }

  holding({ wholes, prefix, fit }) {
    const ranges = [...wholes.map((word) => [word, "."]), ...(prefix ? [[prefix, "\xff"]] : [])];
    return this.scan(ranges, (term) => {
      const [, word, joined, tier] = /^([^%]*?)(-?)([!$]?)$/.exec(term) ?? [];
      return word ? fit(word, !!joined) * SearchIndex.WEIGHTS[tier] : 0;
    });
  }

  withTerm(wanted, score) {
    return this.scan(wanted ? [[wanted, ""]] : [], (term) => (term === wanted ? score : 0));
  }

  // A review's number within its segment, from 1, and then a word's, in 16 bits each.
  async places(segment, word) {
    const read = async ([words, counts, packed]) => {
      const zipped = new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]);
      const stream = zipped.stream().pipeThrough(new DecompressionStream("deflate"));
      const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
      const places = new Uint32Array(bytes.length / 4);
      bytes.forEach((byte, at) => (places[at % places.length] |= byte << (8 * Math.floor(at / places.length))));
      let end = 0;
      return new Map(words.split(" ").map((held, at) => [held, places.subarray(end, (end += counts[at]))]));
    };
    const [shard] = await this.shards(segment, "places", word, "", read);
    return shard.get(word);
  }

  // The scores of those candidates that have the words in a row.
  async inARow(words, candidates) {
    const scores = new Float32Array(this.size);
    const check = async (segment) => {
      const numberAt = (place) => segment.first + (place >>> 16) - 1;
      const places = await Promise.all(words.map((word) => this.places(segment, word)));
      const starts = places
        .map((own, at) => own.filter((place) => candidates[numberAt(place)]).map((place) => place - at))
        .reduce((held, own) => own.filter(Set.prototype.has, new Set(held)));
      for (const place of starts) scores[numberAt(place)] = candidates[numberAt(place)];
    };
    await Promise.all(this.segments.filter((s) => candidates.subarray(s.first, s.end).some(Boolean)).map(check));
    return scores;
  }

  async wordScores({ single, parts }) {
    const none = new Float32Array(this.size);
    const [whole, ...each] = await Promise.all([single ? this.holding(single) : none, ...parts.map(this.holding, this)]);
    return { whole, apart: each.length ? none.map((_, at) => Math.min(...each.map((of) => of[at])) / 2) : none };
  }

  // For each review its score, or 0 if it does not match.
  async scores(query, clauses) {
    const titles = this.withTerm(searchQuery.titleTerm(query), SearchIndex.WHOLE_TITLE);
    const [titled, ...found] = await Promise.all([titles, ...clauses.map(this.wordScores, this)]);
    let total = new Float32Array(this.size).fill(clauses.length || !query.trim() ? 1 : 0);
    // Phrases come last: their places are large, and are loaded only where a review is still in question.
    const order = [...clauses.keys()].sort((a, b) => clauses[a].isPhrase - clauses[b].isPhrase);
    for (const index of order) {
      const { isPhrase, isExcluded, parts } = clauses[index];
      let { whole, apart } = found[index];
      if (isPhrase) {
        apart = await this.inARow(parts.map((part) => part.wholes[0]), apart.map((score, at) => total[at] && score));
      }
      total = total.map((sum, at) => {
        const score = Math.max(whole[at], apart[at]);
        return sum && !score === isExcluded ? sum + score : 0;
      });
    }
    return total.map((score, at) => score + titled[at]);
  }
}
