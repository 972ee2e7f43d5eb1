import yaml


class Spot:
    """A node where it stands in the text. An alias has a spot of its own."""

    def __init__(self, event, lead):
        self.alias = isinstance(event, yaml.AliasEvent)
        self.anchor, self.flow = event.anchor, getattr(event, "flow_style", False)
        self.start, self.lead, self.children = event.start_mark.index, lead, []


class Outline(yaml.SafeLoader):
    def __init__(self, text):
        super().__init__(text)
        self.lead = self.reached = 0
        self.spots, self.open, self.scalars = [], [], []
        self.get_single_node()
        self.root = self.spots[0]

    def get_token(self):
        token = super().get_token()
        if isinstance(token, yaml.KeyToken | yaml.BlockEntryToken):
            self.lead = token.start_mark.index
        if isinstance(token, yaml.ScalarToken):
            self.scalars.append(token)
        if token.end_mark.index > token.start_mark.index:
            self.reached = token.end_mark.index
        return token

    def compose_node(self, parent, index):
        spot = Spot(self.peek_event(), self.lead)
        if self.open:
            self.open[-1].children.append(spot)
        self.spots.append(spot)
        self.open.append(spot)
        spot.node = super().compose_node(parent, index)
        spot.end = self.reached
        return self.open.pop().node

    def data(self, spot):
        return self.construct_document(spot.node)

    def entries(self, spot):
        """By key or index: the spot with which the entry starts, and its value's."""
        if isinstance(spot.node, yaml.SequenceNode):
            return {index: (child, child) for index, child in enumerate(spot.children)}
        pairs = zip(spot.children[::2], spot.children[1::2], strict=True)
        return {
            MERGE if key.node.tag.endswith(":merge") else self.data(key): (key, value)
            for key, value in pairs
        }


MERGE = object()
