// What the checked scripts use of those that tsconfig.json excludes.

/** `key` stands for the review's id, and `number` is its place in this build's index. */
type Review = { key: number; number: number };

/** The first of `reviews` leads the paper's page. `keys` also has those of superseded reviews. */
type Paper = { id: string; reviews: Review[]; keys: number[] };

interface Papers {
  byId: Map<string, Paper>;
  withId(id: string): Paper[];
  withTitle(title: string): Paper[];
  withTitleKey(key: number): Paper[];
  /** The paper of a review that is in the index, superseded or not. */
  withReview(key: number): Paper | undefined;
  /** The keys of the paper's newer reviews that were taken off the site. */
  removedAfter(key: number): number[];
}

declare class SearchIndex {
  size: number;
  papers(): Promise<Papers>;
  withTerm(term: string, score: number): Promise<Float32Array>;
}

declare const searchQuery: {
  compounds(text: string): string[][];
  idsIn(text: string): string[];
  isArxiv(id: string): boolean;
  keyOfLetters(letters: Uint8Array): number;
  lettersOf(text: string): string;
  titleKey(title: string): number;
  withoutTex(text: string): string;
};

type ListPart = "follows" | "saved" | "library";
type ListItem = { seen: number[]; hasOlder?: boolean };
type List = Record<ListPart, ListItem[]> & { news: number[] };

declare const ownList: {
  nameOf(part: ListPart, item: ListItem): string;
};
