/** Short names for what rooms send. The server fills in every field of an experiment. */
import type { Experiment, Optimizer, Schemas } from "../types.ts";

type Whole<Reply> = Omit<Reply, "experiment"> & { experiment: Experiment };

export type Round = Whole<Schemas["Round"]>;
export type Room = Whole<Schemas["Room"]>;
export type Keys = Schemas["RoomKeys"];
export type Invitation = Schemas["Invitation"];
export type Member = Schemas["Member"];
export type Paths = Schemas["Paths"];
export type Place = Omit<Schemas["Place"], "optimizer"> & { optimizer: Optimizer | null };
export type Poll = Schemas["Poll"];
type RoomRun = Schemas["RoomRun"];
export type OwnLesson = Schemas["OwnLesson"];
export type Progress = Schemas["Progress"];
export type MarkState = Schemas["OwnStep"]["state"];
/** A step of the room's own copy of a lesson. */
export type RoomPlace = Pick<Schemas["Tally"], "edition" | "step">;

export type RoomEvent =
  | { type: "state"; room: Room }
  | Round & { type: "round" }
  | RoomRun & { type: "run"; round: number }
  | Schemas["RevealEvent" | "MemberEvent" | "PollEvent" | "VotesEvent" | "LockEvent"]
  | Schemas["TallyEvent" | "HomeworkEvent" | "DeletedEvent"];
