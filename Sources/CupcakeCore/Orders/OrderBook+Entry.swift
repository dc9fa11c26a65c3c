extension OrderBook {
    /// What memory holds of one order, in 32 bytes.
    package struct Entry: BitwiseCopyable, Sendable {
        /// The hash of the caller's key, or `.absent`.
        var key = Token.absent
        /// Its place in the table of sales, or `.max` for a number that was skipped or whose order was lost.
        var sale = UInt32.max
        private var paidMagnitude: UInt32 = 0
        /// The days, as `Day.index`.
        var placed: UInt16 = 0
        var due: UInt16 = 0
        var slot = SlotCode(.delivery, start: nil)
        package internal(set) var status = OrderStatus.accepted
        package internal(set) var isErased = false
        var isStaffOnly = false
        private var payment = PaymentFlags()
        /// How often it has come back from the kitchen unfinished.
        var returns: UInt8 = 0
        /// Its amendments and records about money, modulo 256. It shows whether a copy is stale, since their limits
        /// allow fewer than that while one copy is being read.
        package internal(set) var changeCount: UInt8 = 0

        init() {}

        /// Negative if a settled order was refunded, or if a repair has lost a payment and kept its refund.
        var paidCents: Int {
            get { payment.contains(.negative) ? -Int(paidMagnitude) : Int(paidMagnitude) }
            set {
                paidMagnitude = UInt32(clamping: newValue.magnitude)
                payment = newValue < 0 ? payment.union(.negative) : payment.subtracting(.negative)
            }
        }

        /// As in `OrderProgress`.
        var isSettled: Bool {
            get { payment.contains(.settled) }
            set { payment = newValue ? payment.union(.settled) : payment.subtracting(.settled) }
        }

        var isCredited: Bool {
            get { payment.contains(.credited) }
            set { payment = newValue ? payment.union(.credited) : payment.subtracting(.credited) }
        }

        var isAwaitingPayment: Bool {
            get { payment.contains(.awaited) }
            set { payment = newValue ? payment.union(.awaited) : payment.subtracting(.awaited) }
        }

        /// Whether it has awaited payment, and no longer does.
        var isHoldOver: Bool {
            get { payment.contains(.holdOver) }
            set { payment = newValue ? payment.union(.holdOver) : payment.subtracting(.holdOver) }
        }

        /// Whether it is cancelled because it was not paid in time.
        var isHoldEnded: Bool {
            get { payment.contains(.holdEnded) }
            set { payment = newValue ? payment.union(.holdEnded) : payment.subtracting(.holdEnded) }
        }

        var exists: Bool { sale != .max }
        var isHeld: Bool { status == .accepted && returns >= Kitchen.returnsBeforeHold }
        /// A repair or a restore can reopen an erased order, which has no address left to go to.
        var isWaiting: Bool { exists && status == .accepted && !isHeld && !isErased && !isAwaitingPayment }

        var standing: Standing {
            Standing(sale: sale, paidCents: paidCents, isCancelled: status == .cancelled, isSettled: isSettled)
        }
    }

    package func progress(of entry: Entry) -> OrderProgress {
        let mark: OrderProgress.Mark =
            entry.isHeld ? .held : entry.isHoldEnded ? .holdEnded : entry.isHoldOver ? .holdOver : .none
        return OrderProgress(
            status: entry.status, isErased: entry.isErased, isSettled: entry.isSettled, mark: mark,
            keptCents: entry.status == .cancelled ? sales[entry.sale].keptCents : 0)
    }
}

/// Six flags in one byte, which is all that an entry has left.
private struct PaymentFlags: OptionSet {
    static let negative = PaymentFlags(rawValue: 1)
    static let settled = PaymentFlags(rawValue: 2)
    static let credited = PaymentFlags(rawValue: 4)
    static let awaited = PaymentFlags(rawValue: 8)
    static let holdOver = PaymentFlags(rawValue: 16)
    static let holdEnded = PaymentFlags(rawValue: 32)

    let rawValue: UInt8
}

/// An order's handover and the start of its slot, in two bytes.
struct SlotCode: Equatable, Sendable {
    let bits: UInt16

    init(bits: UInt16) { self.bits = bits }

    init(_ handover: Handover, start: TimeOfDay?) {
        bits = UInt16((start.map { $0.minutes + 1 } ?? 0) * 2 + (handover == .pickup ? 1 : 0))
    }

    var handover: Handover { bits % 2 == 1 ? .pickup : .delivery }

    var start: TimeOfDay? { bits < 2 ? nil : TimeOfDay(minutes: Int(bits) / 2 - 1) }
}
