/** The presenter's page, made to be seen on a projector. */
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { setProjector } from "../state/screen/layout.ts";
import { lessonPlace } from "../state/lessons/staging.ts";
import { openAddress } from "../state/room/hosting.ts";
import { askPrediction } from "../state/room/polling.ts";
import { followOwnRoom, screen, sendStep, turnTo } from "../state/room/presenting.ts";
import { ending, keys, poll, round } from "../state/room/session.ts";
import { Header } from "../views/header/header.tsx";
import { Guess } from "../views/lessons/card.tsx";
import { LessonList } from "../views/lessons/list.tsx";
import { ChallengeScreen } from "../views/room/challenge-screen.tsx";
import { Button, Complaint, Offline } from "../views/room/controls.tsx";
import { Desk } from "../views/room/desk.tsx";
import { DropScreen } from "../views/room/drop-screen.tsx";
import { InvitationScreen } from "../views/room/invitation.tsx";
import { Lobby } from "../views/room/lobby.tsx";
import { PollScreen } from "../views/room/poll-screen.tsx";
import { ResultsScreen } from "../views/room/results-screen.tsx";
import { StepTally } from "../views/room/step-tally.tsx";
import { LessonPlayer } from "./lesson-player.tsx";
import { RoomLab } from "./room-lab.tsx";

function Prediction() {
  if (poll.value) return null;
  return (
    <>
      <Guess />
      <Button primary onClick={askPrediction}>Ask the room</Button>
    </>
  );
}

function Projected() {
  switch (screen.value) {
    case "invitation":
      return <InvitationScreen />;
    case "results":
      return <ResultsScreen />;
    case "lab":
      return <RoomLab whole />;
    case "activity":
      return round.value!.activity === "drop" ? <DropScreen /> : <ChallengeScreen />;
    case "lessons":
      return lessonPlace.value
        ? (
          <LessonPlayer onGo={turnTo} question={<Prediction />}>
            <StepTally />
          </LessonPlayer>
        )
        : <LessonList presenting onOpen={sendStep} />;
  }
}

function Presenting() {
  useEffect(followOwnRoom, []);
  return (
    <div class="in-room presenting">
      <Header>
        <Desk />
      </Header>
      <Offline />
      <Complaint />
      <Projected />
      {poll.value && <PollScreen poll={poll.value} />}
    </div>
  );
}

function Workshop() {
  if (round.value) return <Presenting />;
  return (
    <>
      <Header />
      <Offline />
      {keys.value && !ending.value
        ? (
          <main class="room-entry">
            <p class="quiet">Opening the room…</p>
          </main>
        )
        : <Lobby />}
    </>
  );
}

setProjector(matchMedia("(min-width: 100rem) and (min-height: 56rem)").matches);
openAddress();
addEventListener("hashchange", openAddress);
render(<Workshop />, document.getElementById("page")!);
