// What the page and its worker say to each other.

export type Request =
  | { parts: Record<string, string>; drops: File[][] } // start, with the files dropped so far
  | { drop: File[] }
  | { address: string };

export type Reply =
  | { address: string } // where a drop leads
  | { html: string }
  | { name: string; data: Uint8Array<ArrayBuffer> } // a file to save
  | { failure: string };

export type Progress = { done: number; total: number };
