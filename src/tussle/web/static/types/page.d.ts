// What the type checker needs to know about the pages. Browsers never load this folder.

type Before<Text, Mark extends string> = Text extends `${infer Start}${Mark}${string}`
  ? Start
  : Text;
type LastWord<Text> = Text extends `${string} ${infer Rest}` ? LastWord<Rest> : Text;
type WithoutBrackets<Text> = Text extends `${infer Start}(${string})${infer Rest}`
  ? WithoutBrackets<`${Start}${Rest}`>
  : Text;
type Alternatives<Text> = Text extends `${infer First}, ${infer Rest}`
  ? First | Alternatives<Rest>
  : Text;
type TagOf<Selector> = Before<Before<Before<Before<LastWord<Selector>, "#">, ".">, "[">, ":">;
type ElementNamed<Tag> = Tag extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Tag]
  : Tag extends keyof SVGElementTagNameMap
    ? SVGElementTagNameMap[Tag]
    : HTMLElement;

/** The element that a selector finds, going by its tag: "#dice input.die" finds an input. */
export type ElementFor<Selector> = ElementNamed<TagOf<Alternatives<WithoutBrackets<Selector>>>>;

/** What `make` takes as a child. The falsy values are skipped, so `shown && child` will do. */
export type Child = Node | string | false | 0 | null | undefined;

/** What `make` can set on an element. */
export type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "dataset">
> & { dataset?: Record<string, string> };

/** The `data-` attributes that are always set on the elements from which scripts read them. */
type Attribute =
  | "action"
  | "base"
  | "before"
  | "body"
  | "change"
  | "choice"
  | "dialog"
  | "field"
  | "fight"
  | "fighter"
  | "foes"
  | "for"
  | "job"
  | "key"
  | "like"
  | "member"
  | "moment"
  | "move"
  | "path"
  | "question"
  | "region"
  | "roll"
  | "ruleset"
  | "ruling"
  | "source"
  | "start"
  | "tab"
  | "takeIn"
  | "target"
  | "text"
  | "title";

declare global {
  interface DOMStringMap extends Record<Attribute, string> {}

  interface HTMLElementEventMap {
    /** The table has been redrawn: these regions changed, and the element of this id had the focus. */
    redrawn: CustomEvent<{ changed: Set<string>; focused: string }>;
  }
}
