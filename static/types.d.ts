// Types that the scripts' JSDoc comments name. Only the type checker reads this file.

import type { ParseSelector } from "typed-query-selector/parser.js";
import type * as live from "./live/connection.js";

declare global {
  /**
   * The element that a selector finds: "input#points" is an HTMLInputElement.
   * Its data attributes are the ones that its template writes.
   */
  type Found<Selector extends string> = (ParseSelector<Selector, HTMLElement> & HTMLElement) & {
    dataset: Record<string, string>;
  };

  /** What the server sends over a room's socket, or in reply to a poll or a post. */
  interface Message {
    /** The room's version, and its whole table as of that version. */
    version?: number;
    html?: string;
    /** The places of the dice that the mover has picked, as of version `at`. */
    picked?: number[];
    at?: number;
    presence?: Presence;
    /** A new chat line, as HTML. */
    line?: string;
    /** Why a request was refused. With `sure`, sending that value back confirms it. */
    error?: string;
    sure?: number;
  }

  /** Who is here, and what that lets this viewer do. */
  interface Presence {
    /** The server's time when this was worked out. */
    at: number;
    /** What holds now, such as "away-12". Parts of the page name the fact that shows them. */
    facts: string[];
    notes: Record<string, string>;
    /** The ids of this viewer's seats, with spaces between. */
    yours: string;
    /** The number of the latest chat line. */
    chat: number;
    timer?: { left: number; running: boolean };
  }

  /** What the table says for one pick of dice. See games/table/presenters/picks.py. */
  interface PickWords {
    /** Each button's label, and the stake under it. */
    roll: [string, string];
    bank: [string, string];
    /** The same for Bank, once the server has asked whether it is meant. */
    sure?: [string, string];
    /** The buttons that this pick allows. Absent if the pick is not a legal keep. */
    can?: string[];
    why?: string;
    name?: string;
    total: string;
    tip?: string;
    /** What is needed now, as told to the mover and to the others. */
    goals: [string, string];
    /** How far along the mover's lane a bank would reach. */
    reach: string;
  }

  type Connection = live.Connection;

  /** The page that a Connection serves. */
  interface ConnectedPage {
    url(): string;
    version(): number;
    /** A `certain` message cannot have been overtaken by a later one. */
    hear(message: Message, certain: boolean): void;
    online(online: boolean): void;
    /** The socket has dropped, perhaps with a move unanswered. */
    lost(): void;
    /** The room no longer exists. */
    gone(): void;
  }

  /** What a page that follows a room may add to it. */
  interface FollowingPage {
    heard?(message: Message): void;
    /** Whether a message shows that the page lacks something, and must be fetched again. */
    misses?(message: Message): boolean;
    refreshed?(): void;
    lost?(): void;
  }

  /** Posts a form without leaving the page, and resolves to whether it was accepted. */
  type Post = (form: HTMLFormElement, fields: URLSearchParams) => Promise<boolean>;

  /** A button of the rules form that was pressed, and whether to pass over a refusal. */
  type Edit = { button?: { name: string; value: string } | null; quietly?: boolean };

  /** A place that a flying element passes, and its scale there. */
  type Stop = [box: DOMRect | undefined, scale: number];

  interface Navigator {
    /** Whether the page was opened from the home screen. Only Apple's browsers have it. */
    standalone?: boolean;
  }
}
