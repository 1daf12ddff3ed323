//! Which players can be rated against each other.

use super::Meeting;

/// Players who can be rated together, and how they stand to all others.
pub struct Group {
    pub players: Vec<usize>,
    /// How many other players stand above it, by a chain of meetings that one side won outright.
    pub players_above: usize,
    pub has_players_below: bool,
}

/// The gap between two players has a finite estimate only if each has taken points from the other, directly or
/// through others. So the groups are the strongly connected parts of the graph of points taken.
pub fn groups(players: usize, meetings: &[Meeting]) -> Vec<Group> {
    let mut takes: Vec<Vec<_>> =
        (0..players).map(|from| (0..players).map(|to| from == to).collect()).collect();
    for meeting in meetings {
        let [first, second] = meeting.players;
        takes[first][second] |= meeting.points() > 0.0;
        takes[second][first] |= meeting.points() < meeting.games();
    }
    for through in 0..players {
        let onward = takes[through].clone();
        for row in takes.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(reaches, onward)| *reaches |= onward);
        }
    }
    let group = |leader: usize| {
        let standing = |way| {
            (0..players)
                .filter(|&other| (takes[leader][other], takes[other][leader]) == way)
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
