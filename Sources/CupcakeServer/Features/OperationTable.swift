import CupcakeCore
import CupcakeProtocol
import JSON

extension OperationName {
    var operation: any HandledOperation.Type {
        switch self {
        case .hello: Hello.self
        case .status: GetStatus.self
        case .reload: Reload.self
        case .menuGet: GetMenu.self
        case .menuSoldOut: MarkSoldOut.self
        case .orderQuote: QuoteOrder.self
        case .orderPlace: PlaceOrder.self
        case .slotsList: ListSlots.self
        case .orderGet: GetOrder.self
        case .orderList: ListOrders.self
        case .orderUpdate: UpdateOrder.self
        case .orderErase: EraseOrder.self
        case .orderAmend: AmendOrder.self
        case .orderHistory: GetHistory.self
        case .kitchenClaim: ClaimOrder.self
        case .kitchenExtend: ExtendLease.self
        case .kitchenRelease: ReleaseLease.self
        case .kitchenFinish: FinishLease.self
        case .reportGet: GetReport.self
        case .reportEntries: ListEntries.self
        case .resortsList: ListResorts.self
        case .resortsGet: GetResort.self
        case .favoritesGet: GetFavorites.self
        case .favoritesAdd: AddFavorite.self
        case .favoritesRemove: RemoveFavorite.self
        case .favoritesSync: SyncFavorites.self
        case .favoritesErase: EraseFavorites.self
        case .sandwichesGet: GetSandwiches.self
        case .sandwichesPut: PutSandwich.self
        case .sandwichesMove: MoveSandwich.self
        case .sandwichesRemove: RemoveSandwich.self
        case .orderPay: PayOrder.self
        case .orderRefund: RefundOrder.self
        case .orderCredit: CreditOrder.self
        case .orderVoid: VoidPayment.self
        case .eventsRead: ReadEvents.self
        case .eventsAck: AcknowledgeEvents.self
        case .eventsPutAside: PutEventAside.self
        case .eventsStuck: ListStuckEvents.self
        case .eventsRetry: RetryEvents.self
        case .eventsConsumers: ListConsumers.self
        case .eventsForget: ForgetConsumer.self
        case .daysList: ListDays.self
        case .settingsGet: GetSettings.self
        case .settingsSet: SetSettings.self
        case .settingsHistory: GetSettingsHistory.self
        case .imagesPut: PutImage.self
        case .imagesGet: GetImage.self
        case .staffPut: PutPerson.self
        case .staffRemove: RemovePerson.self
        case .staffList: ListStaff.self
        case .staffChangePin: ChangePIN.self
        case .devicesInvite: InviteDevice.self
        case .devicesEnrol: EnrolDevice.self
        case .devicesGet: GetDevice.self
        case .devicesList: ListDevices.self
        case .devicesRemove: RemoveDevice.self
        case .sessionsOpen: OpenSession.self
        case .sessionsGet: GetSession.self
        case .sessionsClose: CloseSession.self
        case .sessionsApprove: Approve.self
        case .cardsCheckout: OpenCheckout.self
        case .cardsRecord: RecordCard.self
        case .cardsWork: GetCardWork.self
        }
    }

    /// Reads a request's `op`. A request without one is an order to place.
    init(requested name: JSON?) throws(Refusal) {
        if let known = name == nil ? .orderPlace : name?.string.flatMap(Self.init(rawValue:)) {
            self = known
            return
        }
        let known = Self.allCases.map(\.rawValue)
        let text = Text.excerpt(name.map { $0.string ?? String(decoding: $0.source, as: UTF8.self) } ?? "")
        let hint = Text.suggestion(for: text, among: known)
        let wayForward = hint.isEmpty ? "; use one of \(known.joined(separator: ", "))" : hint
        throw Refusal(.unknownOperation, "there is no operation \"\(text)\"\(wayForward)")
    }
}
