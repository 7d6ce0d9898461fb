"""A screen on one of the backend's terminals, as the app keeps it."""

import json
import re


class Screen:
    def __init__(self, server, conversation, id="1", headers=None, **parameters):
        self.socket = server.socket(headers)
        self.path = f"/api/conversations/{conversation}/terminals/{id}"
        self.text, self.last, self.others = "", {}, []
        parameters |= {"conversation": conversation, "id": id}
        self.socket.send("live_open", key="t", view="terminal", parameters=parameters)

    def send(self, **data):
        self.socket.send("live_input", key="t", data=data)

    def receive(self, *, draw=True):
        frame = json.loads(self.socket.connection.recv(timeout=30))
        if frame["type"] == "live_data":
            self.last = frame["data"]
            self.text = ("" if self.last["replay"] else self.text[-100_000:]) + self.last["text"]
            if draw:
                self.send(drawn=self.last["end"])
        else:
            self.others.append(frame)

    def until(self, condition):
        while not (value := condition()):
            self.receive()
        return value

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def run(self, command):
        """What it printed. The marks are computed, so that the echo of the line is not taken for them."""
        self.text = ""
        self.send(text=f"echo $((1+1))begin; {command}; echo $((1+1))end\r")
        return self.see(r"(?s)2begin\r\n(.*)2end\r\n")[1].strip()

    def ending(self):
        return self.until(lambda: [frame for frame in self.others if frame["type"] == "live_ended"])[0]
