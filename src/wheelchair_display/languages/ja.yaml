# All that the page says, in Japanese. en.yaml explains the entries.

code: ja
letters: あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわんアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン
quoted: 「$word」
own_sound: $wordとして登録した声
comma: 、
and: $others、$last
space: ""
seconds_ago: $count秒前
minutes_ago: $count分前

page:
  title: 車いすの音声操作
  no_script: このページには JavaScript が必要です。無効のままでは停止ボタンも動きません。
  stop: 停止
  stop_keys: スペース / Esc
  stop_unconfirmed: 停止を確認できません。非常停止スイッチを使ってください。
  no_data: データなし
  connecting: まだ車いすにつながっていません。
  disconnected: 接続が切れました。車いすが動いている可能性があります。
  lock: ロック
  unlock: 長押しで解除
  lock_failed: ロックを切り替えられませんでした。もう一度お試しください。
  heard: 聞こえたことば
  around: 車いすのまわり
  words: いま言うと起きること
  sounds: 上から見た音の位置
  microphones: マイク
  messages: 調整担当者向けのメッセージ（英語）
  wheels: 車輪の速さ
  left_wheel: 左
  right_wheel: 右
  legend:
    area: 利用者の位置
    rider: 利用者の声
    microphone: マイク
    noise: 雑音

headline:
  stopped: 停止中
  stopping: 減速中
  rolling: 動いています
  forward: 前進中
  backward: 後退中
  left: 左に旋回中
  right: 右に旋回中
  forward_left: 左へ前進中
  forward_right: 右へ前進中
  backward_left: 後退しながら左旋回
  backward_right: 後退しながら右旋回
  moving: 走行中
  place: $placeへ移動中
  joystick: ジョイスティックで走行中
  other_source: 別の操作で走行中
  finished: 終了しました

detail:
  no_drive: 走行制御から応答がありません。車いすが動いている可能性があります。
  finished: 車いすを止めて、音声操作を終了しました。
  rolling: 音声の指示ではありませんが、車輪が回っています。
  still_turning: 車輪はまだ回っています。
  ready: 操作できます。
  lapsing: まもなく止まります。

advice:
  wake: $wakeと言うと、操作を始められます。
  move: $forwardなど、進む方向を言ってください。
  any_word: 明るく表示されていることばを言ってください。
  resume: $resumeと言うと、続きを走ります。
  stop: 止めるには$stopと言ってください。
  renew: 進み続けるには$forwardと言ってください。
  blocked: 別の方向へ進むか、空くまで待ってください。
  near: 別の方向へ進んでください。もう一度言うと近づきます。
  push: 別の方向へ進んでください。もう一度$wordと言うと、ゆっくり押します。
  no_word: いまは声では動きません。

mode:
  awake: 受付中
  asleep: 休止中
  step: 小刻みモード
  pace: 速さ $speed m/s
  battery: 電池 $percent%
  no_battery: 電池：データなし

hold:
  emergency_stop:
    name: 非常停止
    remedy: 介助者がスイッチを戻し、wheelchair-voice reset を実行してください。
    over: 非常停止は解除されました。
  lock:
    name: ロック中
    remedy: 介助者が解除ボタンを長押ししてください。
    over: ロックは解除されました。
  exit:
    name: 終了しています
    remedy: 使うときは、音声操作をもう一度起動してください。
    over: 音声操作が再起動しました。
  bypassed:
    name: 指令が重複しています
    remedy: 別のプログラムが車輪に速度を送っています。調整担当者が終了させてください。
    over: 別のプログラムは終了しました。
  joystick:
    name: ジョイスティック操作中
    remedy: 声で操作するには、ジョイスティックから手を離してください。
    over: ジョイスティックの操作が終わりました。
  link:
    name: モーターと通信できません
    remedy: 車いすの電源とケーブルを確認してください。
    over: モーターとの通信が戻りました。
  silence:
    name: 音が聞こえません
    remedy: マイクの音が届くのを待っています。
    over: 音が聞こえるようになりました。
  late:
    name: 聞き取りが遅れています
    remedy: コンピューターの負荷が下がるのを待っています。
    over: 聞き取りの遅れは解消しました。
  early:
    name: 時計がずれています
    remedy: 調整担当者がコンピューターの時刻を合わせてください。
    over: 時計のずれは解消しました。
  not_fitted:
    name: 車輪が未調整です
    remedy: 調整担当者が wheelchair-voice fit-wheels を実行してください。
    over: 車輪の調整が済みました。
  test_only:
    name: 試験用の設定です
    remedy: この入力、時計、方式、マイク配置では実機を動かせません。調整担当者に相談してください。
    over: 試験は終わりました。
  no_stop_button:
    name: 非常停止スイッチなし
    remedy: 非常停止スイッチの接続を確認してください。
    over: 非常停止スイッチがつながりました。
  not_enabled:
    name: 許可スイッチがオフです
    remedy: 許可スイッチを入れたままにしてください。
    over: 許可スイッチが入りました。
  sensor_silent:
    name: まわりが見えません
    remedy: 障害物センサーから応答がありません。電源とケーブルを確認してください。
    over: 障害物センサーが復帰しました。
  sensor_stale:
    name: まわりが見えません
    remedy: 障害物センサーの値が遅れています。新しい値を待っています。
    over: 障害物センサーの遅れは解消しました。
  sensor_invalid:
    name: まわりが見えません
    remedy: 障害物センサーの値が使えません。ふさがれていないか確認してください。
    over: 障害物センサーが正常に戻りました。
  sensor_misframed:
    name: まわりが見えません
    remedy: 調整担当者が障害物センサーの取り付け位置を設定してください。
    over: 障害物センサーの位置がわかりました。

link_state:
  ready: モーター制御装置は応答しています。
  unconfirmed: このモーター制御装置は応答を返さない機種です。
  lost: モーター制御装置のケーブルが抜けているか、ポートを使えません。
  silent: モーター制御装置から応答がありません。
  "off": 車いすの電源が切れています。
  error: モーター制御装置がエラーを出しています。

halt:
  stop_word: 停止のことばで止まりました。
  sleep_word: 休止のことばで止まりました。
  other_word: 動きと合わないことばで止まりました。
  button: 停止ボタンが押されました。
  arrived: 動作が完了しました。
  other_source: 別の操作に切り替わりました。
  lapsed: 1回の走行時間が過ぎました。
  shout: 叫び声が聞こえました。
  protest: 制止の声が聞こえました。
  misheard: わからないことばが聞こえました。
  obstacle: 障害物の手前で止まりました。
  drop: 段差の手前で止まりました。
  off_course: 向きを保てませんでした。
  source_silent: 別の操作からの指令が途切れました。
  navigation_failed: 目的地までたどり着けませんでした。
  hold: 一時的に動けませんでしたが、解消しました。
  audio_lost: 音が一瞬途切れました。
  stalled: コンピューターの処理が一瞬止まりました。
  setting: 設定が変更されました。

limit:
  obstacle: 障害物があるため減速しています。
  drop: 段差があるため減速しています。
  creeping: 障害物に少しずつ近づいています。
  pushing: ゆっくり押しています。
  blind: 進む方向が見えないため、ゆっくり走っています。

assist:
  heading: 向きを保っています。
  corridor: 廊下に沿って走っています。
  doorway: 出入口の中央に合わせています。

command:
  forward: 前に進む
  backward: 後ろに下がる
  left: 左を向く
  right: 右を向く
  nudge_left: 少し左へ
  nudge_right: 少し右へ
  turn_around: 後ろを向く
  faster: 速くする
  slower: 遅くする
  step_mode: 小刻みに動く
  travel_mode: 小刻みをやめる
  resume: 続きを走る
  stop: 止まる
  wake: 操作を始める
  sleep: 操作を休む
  action: 操作：$name
  place: $nameへ行く

effect:
  keep_going: 進み続ける
  step_forward: 少し前へ
  step_backward: 少し後ろへ
  steer_left: 左へ曲がる
  steer_right: 右へ曲がる
  straighten: 曲がるのをやめる
  push: ゆっくり押す
  stay_awake: 受付を続ける
  only_stop: 止まるだけ
  nothing: いまは無効
  blocked: 進めません

heard:
  nothing: まだありません
  obeyed: 実行しました：$effect
  only_stopped: 停止だけしました。
  refused: 実行しませんでした。
  ignored: 何もしていません。
  unsure_of: $word？
  own: 登録した声

reason:
  asleep: 休止中でした。先に$wakeと言ってください。
  held: そのときは動けない状態でした。
  too_soon: 止まった直後でした。
  same_utterance: すでに処理した発話の一部でした。
  move_ended: 対象の動作はもう終わっていました。
  contradicts: そのときの動きと合わないことばでした。
  braking: まだ減速中でした。
  blocked: その方向はふさがっていました。
  drop: その先に段差があります。
  at_limit: すでに限度に達していました。
  nothing_to_resume: 続ける動作がありませんでした。
  unknown: 登録されていない指示です。

rejection:
  not_rider:
    name: ほかの人の声
    why: 利用者の位置からの声ではありませんでした。
  not_command:
    name: ほかのことば
    why: 単独の指示ではありませんでした。
  unsure:
    name: 不明瞭なことば
    why: はっきり聞き取れませんでした。もう一度言ってください。
  shout:
    name: 叫び声
    why: 走行中に叫ぶと止まります。
  urgent:
    name: 制止の声
    why: 走行中に制止すると止まります。

way:
  forward: 前
  backward: 後ろ
  left: 左
  right: 右

around:
  free: 空き
  free_metres: $metres m
  free_degrees: $degrees°
  blocked: 不可
  unseen: 不明
  no_sensor: 障害物センサーがなく、まわりは見えていません。
  measured: 実測の軌跡（1マス $metres m）
  estimated: 推定の軌跡（1マス $metres m）

sounds:
  speaking: 利用者が話しています。
  silent: 利用者は話していません。
  noise: 雑音：$sides。
  no_noise: 方向のわかる雑音はありません。
  side:
    ahead: 前
    ahead_left: 左前
    left: 左
    behind_left: 左後ろ
    behind: 後ろ
    behind_right: 右後ろ
    right: 右
    ahead_right: 右前

microphone:
  name: マイク$number
  ok: 正常
  failed: 故障

part:
  mic_array_driver: マイク入力
  sound_localizer: 音源定位
  beamformer: ビームフォーマー
  feature_compensator: 雑音補正
  command_recognizer: 音声認識
  wheel_controller: 走行制御
  display: 表示
  markers: 可視化
  recorder: 記録

notice:
  not_running: $partが動いていません。
  returned: $partが一時止まりましたが、復帰しました。
  trouble: $partに問題があります。
  microphone_failed: マイク$numbersが故障しています。
  microphones_failed: マイク$numbersが故障しています。
  no_audio: マイクから音が届いていません。
  also_held: ほかの原因：$name。
  battery_low: 電池が少なくなっています。早めに充電してください。
  not_connected: モーターにつながっていないため、実際には動きません。
  stop_button_lost: 非常停止スイッチの接続が切れました。
  source_waiting: 別の操作は、一度手を離すまで使えません。

practice:
  title: 音声操作の練習
  course: コース
  room: 仮想の部屋
  trouble: あなたのことば
  task: 課題
  words: ことばの数
  time: 時間
  time_s: 時間（秒）
  bumps: 接触
  seconds: $count秒
  scanner: 障害物センサー
  with_scanner: センサーあり
  without_scanner: センサーなし
  result: $words語、$seconds秒、接触$bumps回
  unfinished: （未完了）
  bump: ぶつかりました！
  done: できました！
  next: まもなく次の課題が始まります。
  last: これが最後の課題です。
  save: まとめを保存
  noise: 雑音
  level: 雑音に対する声の大きさ
  motors: モーターの音
  bystander: そばの人が指示を言う
  bystander_said: そばの人が$wordと言いました。
  room_note: これらの音は仮想のマイクにだけ聞こえます。
  meter: あなたのマイク
  word: ことば
  count: $tries回中$understood回
  understood: 通じた
  missed: 通じなかった
  gives_trouble: 通じにくい
  finished: 完了
  "yes": はい
  "no": いいえ
  place: 出発点から x $x m、y $y m、向き $degrees°。
  no_trouble: いまのところ、通じにくいことばはありません。
  some_trouble: $wordsが通じにくいようです。あなたの言い方を登録しましょう。
  unnamed: 指示と見なされなかったことばが$count回ありました。指示のつもりだったなら、あなたの言い方を登録しましょう。
  teach: 選んだことばを登録
  cancel: 中止
  save_voice: 登録した声を保存
  task_name:
    corridor: 廊下
    turns: 曲がり角
    door: 出入口
    lift: エレベーター
    table: テーブル
    slalom: スラローム
    free: 自由走行
  task_goal:
    corridor: 廊下を進み、緑の場所で止まってください。
    turns: 角を2つ曲がり、緑の場所で止まってください。
    door: 出入口を通り抜けて、止まってください。
    lift: エレベーターの中で、扉の方へ向きを変えてください。
    table: テーブルの正面、15 cm 以内で止まってください。
    slalom: 点線に沿ってコーンの間を通り、緑の場所で止まってください。
    free: 自由に走ってください。記録はつきません。

noise:
  none: なし
  fan: 扇風機
  crowd: 人ごみ
  wind: 風
  ventilator: 人工呼吸器

condition:
  missing: マイクが見つかりません。接続して、使用を許可してください。
  muted: マイクが無音です。話しているなら、ミュートされています。
  waiting: 何か話して、マイクを試してください。
  soft: 声が小さすぎます。近づくか、マイクの音量を上げてください。
  loud: 声が大きすぎます。離れるか、マイクの音量を下げてください。
  good: 声はよく届いています。

teaching:
  headline: 声を登録中
  detail: 終わるまで車いすは動きません。
  say: $wordと言ってください（$count回中$number回目）。
  checking: 録音を確認しています…
  odd: ほかと違って聞こえる録音がありました。
  alike: $wordと$otherを区別できません。別の言い方にしてください。
  learnt: $wordsの言い方を覚えました。もう一度試してください。
  gave_up: 録音のばらつきが大きいため、登録しませんでした。静かな場所で、長めの声で試してください。
  too_many: 一度に登録できる数を超えています。選ぶことばを減らしてください。
  none_ticked: 先に、登録することばを選んでください。

flaw:
  not_rider: 利用者の位置から声が聞こえませんでした。
  clips: 声が大きすぎました。
  short: 短すぎました。
  soft: 雑音に比べて声が小さすぎました。
  long: ことばとしては長すぎました。
  pause: 途中で途切れました。
