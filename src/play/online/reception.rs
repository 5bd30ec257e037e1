//! The host's end: what becomes of each caller who knew a secret.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::Activity;
use super::duel::Duel;
use super::gallery::Gallery;
use super::table::Table;
use crate::game::{MatchLog, Seat, Start};
use crate::net::{Commitments, Door, Greeting, LinkEvent, Order, Peer, Role, SeatKey, Visit};

/// Past this many callers who have not said what they want, the oldest is hung up on.
const MOST_SILENT: usize = 16;

pub struct Reception {
    listening: SocketAddr,
    silent: VecDeque<Peer>,
    pub gallery: Gallery,
    pub guest_was_unable: bool,
}

fn let_in(peer: Peer, table: &mut Table) {
    if table.line.is_barred() {
        return table.orders.push(Order::HangUp(peer));
    }
    table.send(peer, &Greeting::Welcome);
    table.line.open(peer, &mut table.orders);
}

impl Reception {
    pub fn new(listening: SocketAddr) -> Self {
        Self { listening, silent: VecDeque::new(), gallery: Gallery::default(), guest_was_unable: false }
    }

    pub fn hear(&mut self, event: LinkEvent, table: &mut Table, activity: &mut Activity) {
        match table.line.take(event, &mut table.orders) {
            Some(LinkEvent::Opened(peer, Door::Seat)) => let_in(peer, table),
            Some(LinkEvent::Opened(peer, Door::Code)) => {
                self.silent.push_front(peer);
                table.orders.extend(self.silent.drain(self.silent.len().min(MOST_SILENT)..).map(Order::HangUp));
            }
            Some(LinkEvent::Text(peer, text)) if self.silent.contains(&peer) => {
                self.forget(peer);
                self.answer(peer, text.parse().ok(), table, activity);
            }
            // A spectator has nothing to say but goodbye.
            Some(LinkEvent::Text(peer, _) | LinkEvent::Closed(peer)) => {
                self.forget(peer);
                table.orders.push(Order::HangUp(peer));
            }
            _ => {}
        }
    }

    fn forget(&mut self, peer: Peer) {
        self.silent.retain(|&other| other != peer);
        self.gallery.remove(peer);
    }

    fn answer(&mut self, peer: Peer, greeting: Option<Greeting>, table: &mut Table, activity: &mut Activity) {
        let holder = if let Activity::Playing(duel) = activity { Some(duel.key) } else { None };
        let last_word = match greeting {
            Some(Greeting::Join { table: id, .. } | Greeting::Watch(id)) if id != table.terms.table => {
                Some(Greeting::OtherGame)
            }
            Some(Greeting::Join { key, seat, .. }) if holder.is_none_or(|holder| holder == key) => {
                if holder.is_none() {
                    *activity = self.seat_guest(key, seat, table);
                }
                return let_in(peer, table);
            }
            Some(Greeting::Join { .. } | Greeting::Look(Visit::Play)) if holder.is_some() => Some(Greeting::Full),
            Some(Greeting::Watch(_) | Greeting::Look(Visit::Watch)) if self.gallery.is_full() => {
                Some(Greeting::GalleryFull)
            }
            Some(Greeting::Watch(_)) => return self.gallery.add(peer),
            Some(Greeting::Look(_)) => Some(Greeting::Terms(Box::new(table.terms.clone()))),
            Some(Greeting::Unable) => {
                self.guest_was_unable = true;
                None
            }
            _ => None,
        };
        if let Some(answer) = last_word {
            table.send(peer, &answer);
        }
        table.orders.push(Order::HangUp(peer));
    }

    fn seat_guest(&self, key: SeatKey, seat: Seat, table: &mut Table) -> Activity {
        table.terms.seat_guest(seat);
        table.start(MatchLog::new(table.settings().clone(), Start::Placement));
        table.orders.push(Order::KeepSeat(key));
        let duel = Duel::new(Role::Host(self.listening), key, &table.terms, Commitments::default(), table.seed);
        Activity::Playing(Box::new(duel))
    }
}
