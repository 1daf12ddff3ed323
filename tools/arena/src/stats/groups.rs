//! Splits players into groups that can be rated against each other.

use super::PairingResults;

/// Players who can be rated together, and how they stand to all others.
pub struct Group {
    pub players: Vec<usize>,
    /// How many players are above it, through pairings in which one side won every game.
    pub players_above: usize,
    pub has_players_below: bool,
}

/// The rating difference of two players is finite only if each has scored against the other, directly or
/// through others. So the groups are the strongly connected components of the "scored against" graph.
pub fn groups(players: usize, pairings: &[PairingResults]) -> Vec<Group> {
    let mut scored_against: Vec<Vec<_>> =
        (0..players).map(|from| (0..players).map(|to| from == to).collect()).collect();
    for pairing in pairings {
        let [first, second] = pairing.players;
        scored_against[first][second] |= pairing.points() > 0.0;
        scored_against[second][first] |= pairing.points() < pairing.games();
    }
    // The transitive closure, by Warshall's algorithm.
    for through in 0..players {
        let onward = scored_against[through].clone();
        for row in scored_against.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(reaches, onward)| *reaches |= onward);
        }
    }
    let group = |leader: usize| {
        let standing = |way| {
            (0..players)
                .filter(|&other| (scored_against[leader][other], scored_against[other][leader]) == way)
                .collect::<Vec<_>>()
        };
        Group {
            players: standing((true, true)),
            players_above: standing((false, true)).len(),
            has_players_below: !standing((true, false)).is_empty(),
        }
    };
    (0..players)
        .map(group)
        .enumerate()
        .filter(|(leader, group)| group.players[0] == *leader)
        .map(|(_, group)| group)
        .collect()
}
